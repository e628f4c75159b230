//! Writes the shader's and the manual's copies of the tables, and fails if either is out of date.
//! `RENEW_TABLES=1 scripts/test --lib materials::generated` brings both up to date.

use std::fmt::Write;
use std::path::Path;

use super::cell::Cell;
use super::table::{
    BUBBLES, DECAYS, HOT, LIGHTEST_LIQUID, Material, Motion, POUR_RARITY, Properties, REACTIONS, Reaction,
    Set,
};

/// The terms joined by `|`.
fn union(terms: impl IntoIterator<Item = String>) -> String {
    let terms: Vec<_> = terms.into_iter().collect();
    if terms.is_empty() { "0u".to_owned() } else { terms.join(" | ") }
}

/// The mask of the pixels of `set`, from the masks whose names begin with `prefix`.
fn mask(prefix: &str, set: Set) -> String {
    format!("({})", union(set.members().map(|material| format!("{prefix}{}", material.name()))))
}

fn having(test: impl Fn(&Properties) -> bool) -> Set {
    Set::of(&Set::ALL.members().filter(|material| test(material.properties())).collect::<Vec<_>>())
}

/// A `Product` in which each named mask turns into its material.
fn product(outcomes: &[(String, Material)]) -> String {
    let having_bit = |bit: u32| {
        union(outcomes.iter().filter(|(_, to)| *to as u32 >> bit & 1 == 1).map(|(name, _)| name.clone()))
    };
    let [a, b, c, d, top] = [0, 1, 2, 3, 4].map(having_bit);
    let changed = union(outcomes.iter().map(|(name, _)| name.clone()));
    format!(
        "Product(\n        Code(vec4(\n            {a},\n            {b},\n            {c},\n            {d},\n        ), {top}),\n        {changed},\n    )"
    )
}

fn masks_wgsl(text: &mut String) -> std::fmt::Result {
    let mut groups = vec![
        ("powders", Set::POWDERS),
        ("liquids", Set::LIQUIDS),
        ("gases", Set::GASES),
        ("slow", having(|row| row.is_slow)),
        ("decaying", Set::of(&DECAYS.iter().map(|decay| decay.from).collect::<Vec<_>>())),
        ("bubbles", BUBBLES),
        ("lightest_liquid", Set::of(&[LIGHTEST_LIQUID])),
    ];
    groups.extend(Set::ALL.members().map(|material| (material.name(), Set::of(&[material]))));
    writeln!(text, "\n// The pixels of each group and of each material, and the three planes of density.")?;
    writeln!(text, "struct Masks {{")?;
    groups.iter().try_for_each(|(name, _)| writeln!(text, "    {name}: u32,"))?;
    writeln!(text, "    density: vec3<u32>,\n}}\n\nfn masks_of(code: Code) -> Masks {{")?;
    for material in Set::ALL.members() {
        let not = |bit: u32| if material as u32 >> bit & 1 == 1 { "" } else { "~" };
        let (name, [a, b, c, d, e]) = (material.name(), [0, 1, 2, 3, 4].map(not));
        writeln!(
            text,
            "    let is_{name} = ({a}code.low.x & {b}code.low.y) & ({c}code.low.z & {d}code.low.w & {e}code.top);"
        )?;
    }
    writeln!(text, "    return Masks(")?;
    groups.iter().try_for_each(|&(_, set)| writeln!(text, "        {},", mask("is_", set)))?;
    let [low, middle, high] = [0, 1, 2].map(|bit| mask("is_", having(|row| row.density >> bit & 1 == 1)));
    writeln!(text, "        vec3({low}, {middle}, {high}),\n    );\n}}")
}

fn reactions_wgsl(text: &mut String) -> std::fmt::Result {
    text.push_str(
        "\n// The new materials of the pixels that change.\nstruct Product {\n    code: Code,\n    changed: u32,\n}\n\n\
         struct Reacted {\n    first: Product,\n    second: Product,\n    happened: u32,\n    could: u32,\n}\n\n\
         // `stacked` is all ones if `a` lies under `b`, and zero if they are side by side.\n\
         fn react(a: Masks, b: Masks, levels: RarityMask, stacked: u32) -> Reacted {\n",
    );
    let mut rarities: Vec<_> = REACTIONS.iter().map(|reaction| reaction.rarity).collect();
    rarities.sort_unstable();
    rarities.dedup();
    rarities.iter().try_for_each(|n| writeln!(text, "    let level_{n} = with_level(levels, {n}u);"))?;
    let mut outcomes = [Vec::new(), Vec::new()];
    for (index, Reaction { between: [first, second], gives, rarity, is_upward }) in
        REACTIONS.iter().enumerate()
    {
        let fits = |one: &str, other: &str| format!("{} & {}", mask(one, *first), mask(other, *second));
        let (in_order, reversed) = match is_upward {
            true => (fits("a.", "b.") + " & stacked", "0u".to_owned()),
            false => (fits("a.", "b."), fits("b.", "a.")),
        };
        // Only an earlier reaction between some of the same materials can take a pair away.
        let overlaps = |earlier: &Reaction| {
            let [one, other] = earlier.between;
            let shares = |a: Set, b: Set| a.0 & b.0 != 0;
            (shares(one, *first) && shares(other, *second)) || (shares(other, *first) && shares(one, *second))
        };
        let rivals: String = (REACTIONS[..index].iter().enumerate())
            .filter(|(_, earlier)| overlaps(earlier))
            .map(|(earlier, _)| format!(" & ~(hit_{earlier}.x | hit_{earlier}.y)"))
            .collect();
        writeln!(text, "    let fit_{index} = vec2({in_order}, {reversed});")?;
        writeln!(text, "    let hit_{index} = fit_{index} & vec2(level_{rarity}{rivals});")?;
        for (side, material) in gives.iter().enumerate().filter_map(|(side, to)| Some((side, (*to)?))) {
            outcomes[side].push((format!("hit_{index}.x"), material));
            outcomes[1 - side].push((format!("hit_{index}.y"), material));
        }
    }
    let every = |name: &str| union((0..REACTIONS.len()).map(|index| format!("{name}_{index}")));
    writeln!(
        text,
        "    let first = {};\n    let second = {};",
        product(&outcomes[0]),
        product(&outcomes[1])
    )?;
    writeln!(text, "    let hit = {};\n    let fit = {};", every("hit"), every("fit"))?;
    writeln!(text, "    return Reacted(first, second, hit.x | hit.y, fit.x | fit.y);\n}}")
}

fn decays_wgsl(text: &mut String) -> std::fmt::Result {
    writeln!(text, "\nfn decay(masks: Masks, levels: RarityMask, allowed: u32) -> Product {{")?;
    let mut outcomes = Vec::new();
    for (index, decay) in DECAYS.iter().enumerate() {
        let earlier = (0..index).filter(|&earlier| DECAYS[earlier].from == decay.from);
        let rivals: String = earlier.map(|earlier| format!(" & ~hit_{earlier}")).collect();
        let (name, rarity) = (decay.from.name(), decay.rarity);
        writeln!(
            text,
            "    let hit_{index} = masks.{name} & allowed & with_level(levels, {rarity}u){rivals};"
        )?;
        outcomes.push((format!("hit_{index}"), decay.to));
    }
    writeln!(text, "    return {};\n}}", product(&outcomes))
}

fn codes_wgsl(text: &mut String) -> std::fmt::Result {
    for material in Set::ALL.members() {
        writeln!(text, "const {} = {}u;", material.name().to_uppercase(), material as u32)?;
    }
    writeln!(text, "const LIGHTEST_LIQUID = {};", LIGHTEST_LIQUID.name().to_uppercase())?;
    writeln!(text, "const DUNE_SAND = {}u;", Cell::new(Material::Sand).0)?;
    writeln!(text, "const POUR_RARITY = {POUR_RARITY}u;")
}

fn manual(text: &mut String) -> std::fmt::Result {
    writeln!(text, "| Material | In a picture | Moves as | Density |\n|---|---|---|---|")?;
    for Properties { name, motion, density, is_slow, file_colour, .. } in
        Set::ALL.members().map(Material::properties)
    {
        let motion = match motion {
            Motion::Still => String::new(),
            _ => format!("{}{motion:?}", if *is_slow { "slow " } else { "" }).to_lowercase(),
        };
        let density = if *density > 0 { density.to_string() } else { String::new() };
        writeln!(text, "| `{name}` | `#{file_colour:06X}` | {motion} | {density} |")?;
    }
    let names = |set: Set| match set {
        Set::LOOSE => "any powder, liquid or gas".to_owned(),
        _ if set == Set::of(HOT) => "anything hot".to_owned(),
        _ => set.members().map(Material::name).collect::<Vec<_>>().join(", "),
    };
    writeln!(text, "\n*Hot* are {}.\n", HOT.iter().map(|hot| hot.name()).collect::<Vec<_>>().join(", "))?;
    writeln!(text, "| This | touching this | becomes | and that becomes | once in |\n|---|---|---|---|---|")?;
    for Reaction { between: [first, second], gives, rarity, is_upward } in REACTIONS {
        let [one, other] = gives.map(|product| product.map_or("", Material::name));
        let (first, second, above) =
            (names(*first), names(*second), if *is_upward { " above it" } else { "" });
        writeln!(text, "| {first} | {second}{above} | {one} | {other} | {} |", 1 << rarity)?;
    }
    DECAYS.iter().try_for_each(|decay| {
        writeln!(text, "| {} | | {} | | {} |", decay.from.name(), decay.to.name(), 1 << decay.rarity)
    })
}

fn written(parts: &[fn(&mut String) -> std::fmt::Result]) -> String {
    let mut text = String::new();
    parts.iter().for_each(|part| part(&mut text).unwrap());
    text
}

#[test]
fn the_shader_and_the_manual_hold_the_present_tables() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let header = "// Written from src/sand/materials/table.rs by generated.rs beside it. Do not edit.\n";
    let page = std::fs::read_to_string(root.join("docs/materials.md")).unwrap();
    let (begin, end) = ("<!-- Written from src/sand/materials/table.rs -->\n", "<!-- End of the tables -->");
    let (before, after) = (page.split_once(begin).unwrap().0, page.split_once(end).unwrap().1);
    for (file, wanted) in [
        (
            "shaders/materials/codes.wgsl",
            format!("{header}\n{}{}", written(&[codes_wgsl]), written(&[masks_wgsl])),
        ),
        ("shaders/materials/reactions.wgsl", format!("{header}{}", written(&[reactions_wgsl, decays_wgsl]))),
        ("docs/materials.md", format!("{before}{begin}{}{end}{after}", written(&[manual]))),
    ] {
        if std::env::var_os("RENEW_TABLES").is_some() {
            std::fs::write(root.join(file), &wanted).unwrap();
        }
        let is_current = std::fs::read_to_string(root.join(file)).unwrap() == wanted;
        assert!(is_current, "{file} is out of date: run this test with RENEW_TABLES=1");
    }
}
