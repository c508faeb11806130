import { Setting } from '../setting';
import { type Key, LANGUAGES, preferred } from './languages';

export const language = new Setting(preferred([localStorage.getItem('pctl.language') ?? '', ...navigator.languages]));
language.listen((chosen) => localStorage.setItem('pctl.language', chosen));

export function t(key: Key, values: Record<string, string | number> = {}): string {
  return LANGUAGES[language.value].texts[key].replace(/\{(\w+)\}/g, (_whole, name: string) => String(values[name]));
}

/** For what the server describes in English, and the page may know in the user's language. */
export function translated(key: string, fallback = ''): string {
  return Object.hasOwn(LANGUAGES.en.texts, key) ? t(key as Key) : fallback;
}
