// The two WebAssembly modules, as the scripts see them. A C bool is 0 or 1 on the way out.
type Pointer = number;

interface WasmModule {
  HEAPU8: Uint8Array;
  _malloc(size: number): Pointer;
  _free(pointer: Pointer): void;
}

type ModuleFactory<Module> = (settings: {
  instantiateWasm(
    imports: WebAssembly.Imports, ready: (instance: WebAssembly.Instance) => void): object;
}) => Promise<Module>;

/** What the viewer asks of its transport. */
interface Transport {
  connect(): void;
  send(bytes: Uint8Array): void;
  hangUp(): void;
}

/** All that it asks of the page. None of these may call the viewer back, unless it says so. */
interface Page extends Transport {
  holdPointer(held: boolean): void;
  showTools(shown: boolean): void;
  toggleFullscreen(): void;
  /** May describe the view. */
  shareView(): void;
  /** Three bytes a pixel, top row first, which last only for the call. */
  savePhoto(rgb: Uint8Array, width: number, height: number): void;
  /** One part of the answer to _web_describe_view. A switch has an empty value. */
  takeOption(name: string, value: string): void;
  log(line: string): void;
  /** For good. */
  fail(message: string): void;
}

/** client/web/viewer, and three calls of sprawl.h. */
interface Viewer extends WasmModule {
  page: Page;

  _web_init(): number;
  _web_set_option(name: Pointer, value: Pointer): number;
  _web_use_pack(bytes: Pointer, size: number): void;
  _web_open(serverName: Pointer): Pointer;
  _web_frame(seconds: number, width: number, height: number, pixelRatio: number,
    byTouch: boolean, pointerHeld: boolean): number;
  _web_context_lost(): void;
  _web_context_restored(): void;
  _web_describe_view(): void;
  _web_notify(text: Pointer): void;

  _web_key(code: Pointer, down: boolean, repeated: boolean): number;
  _web_name_key(code: Pointer, name: Pointer): void;
  _web_button(button: number, down: boolean, x: number, y: number): void;
  _web_finger(down: boolean, x: number, y: number): void;
  _web_pointer(x: number, y: number, travelX: number, travelY: number): void;
  _web_wheel(steps: number): void;
  _web_stick(x: number, y: number): void;

  _web_drive_transport(client: Pointer, now: number): number;
  _sprawl_transport_opened(client: Pointer, now: number): void;
  _sprawl_transport_received(client: Pointer, bytes: Pointer, size: number, now: number): void;
  _sprawl_transport_closed(client: Pointer, cause: Pointer, now: number): void;
}

/** client/web/world.c */
interface World extends WasmModule {
  worker: {send(bytes: Uint8Array): void, fail(message: string): void};

  _world_set_option(name: Pointer, value: Pointer): void;
  _world_open(): number;
  _world_receive(bytes: Pointer, size: number): void;
  _world_step(): number;
}

declare module 'viewer-module' {
  const create: ModuleFactory<Viewer>;
  export default create;
}

declare module 'world-module' {
  const create: ModuleFactory<World>;
  export default create;
}

/** Chromium alone says what each key types. */
interface Navigator {
  keyboard?: {getLayoutMap(): Promise<Map<string, string>>};
}
