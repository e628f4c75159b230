//! Packs as people write them, wrong ones, and what a set and a field make of them.

use super::exactness::assert_steps_agree;
use super::{after, field_with};
use crate::base::error::ErrorKind;
use crate::base::store::document::as_people_save;
use crate::base::store::mutation::mutants;
use crate::base::store::text::decode;
use crate::sand::materials::Material::*;
use crate::sand::materials::{
    Cell, CpuMaterials, Facing, MaterialEdit, MaterialField, MaterialSet, Materials, Pack, Phase,
};
use crate::sand::{Engine, Snapshot, Stroke};

const SAMPLE: &str = include_str!("../../../../tests/cases/formats/pack-v1.toml");
const SLIME: &str = "[materials.slime]\nlike = \"water\"\ncolour = \"#12AB34\"\n";

fn set_of(packs: &[(&str, &str)]) -> MaterialSet {
    MaterialSet::of_packs(packs.iter().map(|(name, text)| Pack::parse(name, text).unwrap()).collect())
        .unwrap()
}

/// Squares of the set's custom materials, among water, salt, fire and wires.
fn jumble(set: &MaterialSet) -> MaterialField {
    let materials: Vec<_> = set
        .iter()
        .skip(super::super::Material::ALL.len())
        .chain([Water, Salt, Fire, Battery, Empty])
        .collect();
    let cell_at = |x: u32, y: u32| {
        let pick = crate::base::random::mix(x / 3 + 64 * (y / 3)) as usize;
        Cell::new(materials[pick % materials.len()]).pointing([Facing::Up, Facing::Left][(pick >> 20) % 2])
    };
    MaterialField::from_fn_in(set, 40, 36, cell_at).unwrap()
}

#[test]
fn a_custom_material_flows_and_reacts_as_its_pack_says() {
    let set = set_of(&[("sample", SAMPLE)]);
    let slime = set.named("slime").unwrap();
    let properties = set.properties(slime);
    assert_eq!(
        (properties.phase, properties.picture_colour, properties.density),
        (Phase::Liquid, [0x12, 0xAB, 0x34], 100)
    );
    assert_eq!(properties.when_hot.map(|change| change.into), set.named("crust"));

    let mut field = field_with(30, 30, &[([0, 0, 30, 2], Salt)]).with_materials(&set).unwrap();
    field.edit(&MaterialEdit::brush(Stroke { from: [15, 4], to: [15, 4], radius: 4 }, slime));
    assert_eq!(field.count(Salt), 60, "a liquid's brush takes only empty pixels");
    let (field, _) = after(&field, 1, 600);
    assert!(field.count(Stone) > 5 && field.count(Salt) == 60 - field.count(Stone));
}

#[test]
fn a_pack_reads_alike_however_it_was_saved() {
    let clean = set_of(&[("sample", SAMPLE)]);
    for bytes in as_people_save(SAMPLE) {
        let set = set_of(&[("sample", &decode(&bytes))]);
        assert!(set.iter().all(|material| set.properties(material) == clean.properties(material)));
        assert!(set.table() == clean.table());
    }
    assert!(
        set_of(&[("sample", &format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")))]).table() == clean.table()
    );
}

#[test]
fn a_wrong_pack_gets_its_file_line_and_key() {
    let reaction = |keys: &str| format!("[[reactions]]\n{keys}");
    for (rest, message) in [
        (
            "density = 256".to_owned(),
            "line 4, key `density`: it must be a whole number from 0 to 255, not 256",
        ),
        ("gravity = 0".to_owned(), "line 4, key `gravity`: it must be a whole number from 1 to 64"),
        ("color = 1".to_owned(), "line 4, key `color`: there is no such key; did you mean `colour`?"),
        (
            "when_hot = { at = 50, into = 'stem' }".to_owned(),
            "line 4, key `into`: there is no material \"stem\"; did you mean \"steam\"?",
        ),
        ("when_hot = { into = 'steam' }".to_owned(), "line 4, key `at`: it is missing"),
        (
            "when_cold = { at = 150, into = 'ice' }".to_owned(),
            "line 4, key `when_cold`: when_cold is at 150 °C",
        ),
        ("[materials.water]".to_owned(), "line 4, key `water`: water is built in"),
        ("[materials.Slime]".to_owned(), "it is given twice"),
        ("[materials.'a*b']".to_owned(), "line 4, key `a*b`: a name has 1 to 32"),
        ("[materials.goo]\nlike = 'goo'".to_owned(), "line 5, key `like`: that material must come before"),
        (reaction("between = ['slime']"), "line 5, key `between`: it must be two materials"),
        (reaction("between = ['slime', 'salt']"), "line 4, key `gives`: it is missing"),
        (
            reaction("between = ['empty', 'empty']\ngives = ['sand', 'sand']"),
            "line 5, key `between`: emptiness cannot",
        ),
        (
            reaction("between = ['slime', 'any goo']\ngives = ['same', 'sand']"),
            "line 5, key `between`: no material has the tag",
        ),
        (reaction("chance = '1/0'"), "line 5, key `chance`: it must be a number or a fraction"),
    ] {
        let error = Pack::parse("my.toml", &format!("{SLIME}{rest}")).unwrap_err();
        let text = error.to_string();
        assert!(text.starts_with("my.toml, line ") && text.contains(message), "{rest}: {text}");
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
    }
}

#[test]
fn packs_are_refused_past_each_limit() {
    let materials =
        |count: usize| (0..count).map(|index| format!("[materials.m{index}]\n")).collect::<String>();
    let reactions = |count: usize, between: &str| {
        format!("[[reactions]]\nbetween = {between}\ngives = ['same', 'sand']\n").repeat(count)
    };
    let full = set_of(&[("full", &materials(100))]);
    let colours: std::collections::HashSet<_> =
        full.iter().map(|material| full.properties(material).picture_colour).collect();
    assert_eq!(colours.len(), full.iter().count());
    for (set, text, message) in [
        (
            MaterialSet::built_in(),
            materials(101),
            "line 101, key `m100`: this is past the limit of 100 custom materials",
        ),
        (&full, SLIME.to_owned(), "line 1, key `slime`: this is past the limit of 100 custom materials"),
        (MaterialSet::built_in(), reactions(513, "['oil', 'mud']"), "limit of 512 reactions"),
        (
            MaterialSet::built_in(),
            reactions(17, "['oil', 'mud']"),
            "line 50, key `between`: this is past the limit of 16",
        ),
        (&full, reactions(3, "['any still', 'any still']"), "limit of 32768 pairs"),
        (MaterialSet::built_in(), "#".repeat((256 << 10) + 1), "at most 256 KiB"),
    ] {
        let error = Pack::parse("big.toml", &text).and_then(|pack| set.with_pack(&pack)).unwrap_err();
        assert!(error.to_string().contains(message) && error.kind() == ErrorKind::OverLimit, "{error}");
    }
}

#[test]
fn every_built_in_material_has_a_colour_of_its_own_in_a_picture() {
    let set = MaterialSet::built_in();
    let colours: std::collections::HashSet<_> =
        set.iter().map(|material| set.properties(material).picture_colour).collect();
    assert_eq!(colours.len(), set.iter().count());
    assert!(colours.iter().all(|&colour| Cell::grain_of(colour).is_none()));
    assert_eq!(set.table().row(Sand.code()).fresh, Cell::new(Sand).particle(set.table()));
}

#[test]
fn two_packs_with_one_name_keep_their_own_pixels() {
    let (first, second) = (("pack.toml", SLIME), ("pack.toml", &*SLIME.replace("water", "stone")));
    let both = set_of(&[first, second]);
    let [liquid, solid] = ["slime", "slime_2"].map(|name| both.named(name).unwrap());
    assert_ne!(both.properties(liquid).picture_colour, both.properties(solid).picture_colour);
    let field =
        MaterialField::from_fn_in(&both, 3, 1, |x, _| if x == 0 { liquid } else { solid }.into()).unwrap();

    let swapped = field.with_materials(&set_of(&[second, first])).unwrap();
    let phases = |field: &MaterialField| {
        [0, 1].map(|x| field.materials().properties(field.get(x, 0).material()).phase)
    };
    assert_eq!(phases(&swapped), [Phase::Liquid, Phase::Still]);
    let error = field.with_materials(&set_of(&[first])).unwrap_err();
    assert_eq!(error.to_string(), "the field holds slime_2, which the new materials lack");
}

#[test]
fn an_edited_pack_takes_over_its_pixels_in_any_phase() {
    let set = set_of(&[("sample", SAMPLE)]);
    let (field, _) = after(&jumble(&set), 1, 9);
    for like in ["stone", "fire", "pump", "delay", "sand", "ant"] {
        let edited = SAMPLE
            .replace("like = \"water\"", &format!("like = \"{like}\""))
            .replace("like = \"pump\"", "like = \"oil\"");
        let new = field.with_materials(&set_of(&[("other", SLIME), ("sample", &edited)])).unwrap();
        assert!(new.is_sound(), "{like}");
        assert_eq!(
            new.count(new.materials().named("slime_2").unwrap()),
            field.count(set.named("slime").unwrap())
        );
    }
}

#[test]
fn a_snapshot_brings_its_packs_to_an_engine_that_has_none() {
    let mut engine = CpuMaterials::new(&jumble(&set_of(&[("견본", SAMPLE)])), 3);
    Engine::step(&mut engine, 5);
    let bytes = engine.snapshot().request_bytes().wait().unwrap();
    let mut other = CpuMaterials::new(&MaterialField::new(1, 1).unwrap(), 0);
    other.restore(&Snapshot::<Materials>::from_bytes(&bytes).unwrap()).unwrap();
    let [first, second] = [engine, other].map(|mut engine| {
        Engine::step(&mut engine, 20);
        Engine::read_field(&mut engine).unwrap()
    });
    assert!(first == second && second.materials().packs()[0].name() == "견본");
}

#[test]
fn a_mutated_pack_is_refused_in_one_line_or_runs_exactly() {
    let mut fields = Vec::new();
    for bytes in mutants(SAMPLE.as_bytes(), 1000) {
        match Pack::parse("mutant.toml", &decode(&bytes))
            .and_then(|pack| MaterialSet::built_in().with_pack(&pack))
        {
            Ok(set) => fields.push(jumble(&set)),
            Err(error) => assert!(
                error.to_string().starts_with("mutant.toml") && !error.to_string().contains('\n'),
                "{error}"
            ),
        }
    }
    assert!((20..900).contains(&fields.len()), "{}", fields.len());
    assert!(fields.iter().all(|field| after(field, 1, 12).0.is_sound()));
    for field in fields.iter().step_by(fields.len() / 6) {
        assert_steps_agree("a mutant", field, 24);
    }
}
