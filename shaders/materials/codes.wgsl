// Written from src/sand/materials/table.rs by generated.rs beside it. Do not edit.

const EMPTY = 0u;
const OASIS = 1u;
const WALL = 2u;
const MUD = 3u;
const SAND = 4u;
const PHOTO = 5u;
const WATER = 6u;
const OIL = 7u;
const LAVA = 8u;
const ACID = 9u;
const GUNPOWDER = 10u;
const SALT = 11u;
const SNOW = 12u;
const SEED = 13u;
const ASH = 14u;
const WOOD = 15u;
const PLANT = 16u;
const SPROUT = 17u;
const FLOWER = 18u;
const ICE = 19u;
const GLASS = 20u;
const STONE = 21u;
const FUSE = 22u;
const EMBER = 23u;
const FIRE = 24u;
const BLAST = 25u;
const STEAM = 26u;
const SMOKE = 27u;
const METHANE = 28u;
const SOURCE = 29u;
const DRAIN = 30u;
const LIGHTEST_LIQUID = OIL;
const DUNE_SAND = 2922u;
const POUR_RARITY = 2u;

// The pixels of each group and of each material, and the three planes of density.
struct Masks {
    powders: u32,
    liquids: u32,
    gases: u32,
    slow: u32,
    decaying: u32,
    bubbles: u32,
    lightest_liquid: u32,
    empty: u32,
    oasis: u32,
    wall: u32,
    mud: u32,
    sand: u32,
    photo: u32,
    water: u32,
    oil: u32,
    lava: u32,
    acid: u32,
    gunpowder: u32,
    salt: u32,
    snow: u32,
    seed: u32,
    ash: u32,
    wood: u32,
    plant: u32,
    sprout: u32,
    flower: u32,
    ice: u32,
    glass: u32,
    stone: u32,
    fuse: u32,
    ember: u32,
    fire: u32,
    blast: u32,
    steam: u32,
    smoke: u32,
    methane: u32,
    source: u32,
    drain: u32,
    density: vec3<u32>,
}

fn masks_of(code: Code) -> Masks {
    let is_empty = (~code.low.x & ~code.low.y) & (~code.low.z & ~code.low.w & ~code.top);
    let is_oasis = (code.low.x & ~code.low.y) & (~code.low.z & ~code.low.w & ~code.top);
    let is_wall = (~code.low.x & code.low.y) & (~code.low.z & ~code.low.w & ~code.top);
    let is_mud = (code.low.x & code.low.y) & (~code.low.z & ~code.low.w & ~code.top);
    let is_sand = (~code.low.x & ~code.low.y) & (code.low.z & ~code.low.w & ~code.top);
    let is_photo = (code.low.x & ~code.low.y) & (code.low.z & ~code.low.w & ~code.top);
    let is_water = (~code.low.x & code.low.y) & (code.low.z & ~code.low.w & ~code.top);
    let is_oil = (code.low.x & code.low.y) & (code.low.z & ~code.low.w & ~code.top);
    let is_lava = (~code.low.x & ~code.low.y) & (~code.low.z & code.low.w & ~code.top);
    let is_acid = (code.low.x & ~code.low.y) & (~code.low.z & code.low.w & ~code.top);
    let is_gunpowder = (~code.low.x & code.low.y) & (~code.low.z & code.low.w & ~code.top);
    let is_salt = (code.low.x & code.low.y) & (~code.low.z & code.low.w & ~code.top);
    let is_snow = (~code.low.x & ~code.low.y) & (code.low.z & code.low.w & ~code.top);
    let is_seed = (code.low.x & ~code.low.y) & (code.low.z & code.low.w & ~code.top);
    let is_ash = (~code.low.x & code.low.y) & (code.low.z & code.low.w & ~code.top);
    let is_wood = (code.low.x & code.low.y) & (code.low.z & code.low.w & ~code.top);
    let is_plant = (~code.low.x & ~code.low.y) & (~code.low.z & ~code.low.w & code.top);
    let is_sprout = (code.low.x & ~code.low.y) & (~code.low.z & ~code.low.w & code.top);
    let is_flower = (~code.low.x & code.low.y) & (~code.low.z & ~code.low.w & code.top);
    let is_ice = (code.low.x & code.low.y) & (~code.low.z & ~code.low.w & code.top);
    let is_glass = (~code.low.x & ~code.low.y) & (code.low.z & ~code.low.w & code.top);
    let is_stone = (code.low.x & ~code.low.y) & (code.low.z & ~code.low.w & code.top);
    let is_fuse = (~code.low.x & code.low.y) & (code.low.z & ~code.low.w & code.top);
    let is_ember = (code.low.x & code.low.y) & (code.low.z & ~code.low.w & code.top);
    let is_fire = (~code.low.x & ~code.low.y) & (~code.low.z & code.low.w & code.top);
    let is_blast = (code.low.x & ~code.low.y) & (~code.low.z & code.low.w & code.top);
    let is_steam = (~code.low.x & code.low.y) & (~code.low.z & code.low.w & code.top);
    let is_smoke = (code.low.x & code.low.y) & (~code.low.z & code.low.w & code.top);
    let is_methane = (~code.low.x & ~code.low.y) & (code.low.z & code.low.w & code.top);
    let is_source = (code.low.x & ~code.low.y) & (code.low.z & code.low.w & code.top);
    let is_drain = (~code.low.x & code.low.y) & (code.low.z & code.low.w & code.top);
    return Masks(
        (is_oasis | is_mud | is_sand | is_gunpowder | is_salt | is_snow | is_seed | is_ash),
        (is_water | is_oil | is_lava | is_acid),
        (is_fire | is_blast | is_steam | is_smoke | is_methane),
        (is_lava | is_smoke | is_methane),
        (is_sprout | is_ember | is_fire | is_blast | is_steam | is_smoke | is_methane),
        (is_empty | is_oil | is_fire | is_blast | is_steam | is_smoke | is_methane),
        (is_oil),
        (is_empty),
        (is_oasis),
        (is_wall),
        (is_mud),
        (is_sand),
        (is_photo),
        (is_water),
        (is_oil),
        (is_lava),
        (is_acid),
        (is_gunpowder),
        (is_salt),
        (is_snow),
        (is_seed),
        (is_ash),
        (is_wood),
        (is_plant),
        (is_sprout),
        (is_flower),
        (is_ice),
        (is_glass),
        (is_stone),
        (is_fuse),
        (is_ember),
        (is_fire),
        (is_blast),
        (is_steam),
        (is_smoke),
        (is_methane),
        (is_source),
        (is_drain),
        vec3((is_water | is_oil | is_lava), (is_oasis | is_mud | is_sand | is_water | is_gunpowder | is_salt | is_snow), (is_oasis | is_mud | is_sand | is_lava | is_acid | is_gunpowder | is_salt | is_seed | is_ash)),
    );
}
