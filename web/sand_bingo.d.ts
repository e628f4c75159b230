// What the page uses of the bindings that the build makes from src/page.rs.

export default function init(options: { module_or_path: Promise<Response> }): Promise<unknown>;
export function isGame(name: string): boolean;
export function play(name: string): Promise<void>;
export function doctor(): Promise<string>;
