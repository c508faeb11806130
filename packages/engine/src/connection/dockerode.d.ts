// dockerode's classes for single objects, which its own types show only through its main module.
declare module 'dockerode/lib/*.js' {
  const Handle: new (modem: object, id: string) => never;
  export default Handle;
}
