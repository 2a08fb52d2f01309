// What Emscripten makes of web/engine.
declare module "compiled-engine" {
  export interface CompiledEngine {
    ccall(name: string, result: string | null, types: string[], values: unknown[]): number;
    HEAPU8: Uint8Array;
    FS: {
      mkdir(path: string): void;
      rmdir(path: string): void;
      chdir(path: string): void;
      unlink(path: string): void;
      readdir(path: string): string[];
      writeFile(path: string, text: string): void;
    };
    onProgress(progress: import("./protocol").Progress): void;
    onBytes(bytes: Uint8Array): void;
    onMessage(message: import("./protocol").Message): void;
  }

  export default function create(settings: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<CompiledEngine>;
}
