declare function loop(name: string, setUp: () => (turn: number) => number): void;
declare function compile(definition: object): WebAssembly.Module;
declare function instantiate(definition: object, imports?: object): any;
