declare function print(line: string): void;
declare const Temporal: Record<string, any>;
