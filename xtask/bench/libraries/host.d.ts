declare function print(line: string): void;

declare const takeJob: ((job: (index: number) => string) => void) | undefined;

/** The text of one of TypeScript's library files; see `bundle.js`. */
declare module "typescript-lib/*" {
  const text: string;
  export default text;
}
