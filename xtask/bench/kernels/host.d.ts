declare function print(line: string): void;
