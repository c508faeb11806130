const REGISTRY = String.raw`(?:[a-zA-Z\d][a-zA-Z\d.-]*|\[[a-fA-F\d:]+\])(?::\d+)?/`;
const PATH_PART = String.raw`[a-z\d]+(?:(?:[._]|__|-+)[a-z\d]+)*`;
const IMAGE = new RegExp(
  String.raw`^((?:${REGISTRY})?${PATH_PART}(?:/${PATH_PART})*)(?::(\w[\w.-]{0,127}))?(?:@([\w.-]+:[a-fA-F\d]{32,}))?$`,
);

export const IMAGE_FORM = '[REGISTRY/]name[:TAG], with the name in lower case';

/** Undefined if Docker would not take the text for an image. `name` includes any registry. */
export function parseImage(text: string): { name: string; tag?: string; digest?: string } | undefined {
  const [, name, tag, digest] = (text.length <= 500 && IMAGE.exec(text)) || [];
  return name ? { name, tag, digest } : undefined;
}
