// The colours of the sand. The menus take the first five from here when the program is built.

const OASIS = vec3(0.36, 0.78, 0.84);
const OASIS_LIGHT = vec3(0.76, 0.98, 1.0);
const MUD = vec3(0.60, 0.35, 0.19);
const MUD_LIGHT = vec3(1.0, 0.70, 0.40);
const STONE = vec3(0.55, 0.52, 0.58);
// Inside a glass case, at the top and at the bottom.
const GLASS_TOP = vec3(0.075, 0.075, 0.17);
const GLASS_BOTTOM = vec3(0.15, 0.105, 0.215);
