//! Every public edit and query, on every engine.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{engines, field_with};
use crate::base::random::draw;
use crate::sand::materials::{Cell, Facing, Material, MaterialEdit, MaterialField, Materials};
use crate::sand::tests::histories::{
    Tested, area, check_random_histories, check_resuming, runner, shape, stroke,
};
use crate::sand::{Command, Field, Pixel};

impl Tested for Materials {
    const SETTLING_STEPS: u32 = 60;

    fn cell() -> BoxedStrategy<Cell> {
        let material = || select(Material::ALL);
        prop_oneof![
            6 => material().prop_map(Cell::new),
            2 => select(&Pixel::ALL[..]).prop_map(Cell::from),
            1 => any::<[u8; 3]>().prop_map(Cell::sand),
            2 => any::<[u8; 3]>().prop_map(Cell::photo),
            1 => material().prop_map(Cell::source_of),
            1 => (select(&[Material::Fan, Material::Gate, Material::Pump][..]), select(&[Facing::Up, Facing::Left, Facing::Down][..]))
.prop_map(|(machine, facing)| Cell::new(machine).pointing(facing)),
        ]
        .boxed()
    }

    fn kinds() -> BoxedStrategy<Vec<Material>> {
        subsequence(Material::ALL, 0..Material::ALL.len()).boxed()
    }

    fn own_command(size: [u32; 2]) -> BoxedStrategy<Command<Self>> {
        let speed = || [-140..140, -140..140];
        prop_oneof![
            (area(size), Self::cell()).prop_map(|(area, cell)| MaterialEdit::fill(area, cell)),
            area(size).prop_map(MaterialEdit::erase),
            (stroke(size), Self::cell()).prop_map(|(stroke, cell)| MaterialEdit::brush(stroke, cell)),
            area(size).prop_map(MaterialEdit::release_photos),
            shape(size).prop_map(MaterialEdit::release),
            (shape(size), prop_oneof![-400..1500, any::<i32>()])
                .prop_map(|(shape, degrees)| MaterialEdit::heat(shape, degrees)),
            (shape(size), speed()).prop_map(|(shape, wind)| MaterialEdit::blow(shape, wind)),
            (shape(size), speed()).prop_map(|(shape, speed)| MaterialEdit::throw(shape, speed)),
            (shape(size), [-9..150, -9..60]).prop_map(|(shape, toward)| MaterialEdit::pull(shape, toward)),
        ]
        .prop_map(Command::Edit)
        .boxed()
    }

    /// Blocks of a few cells, with gaps between them.
    fn field([width, height]: [u32; 2]) -> BoxedStrategy<MaterialField> {
        (proptest::collection::vec(Self::cell(), 0..8), 1..40u32)
            .prop_map(move |(cells, side)| {
                let cell_at =
                    |x, y| cells.get(draw(y / side, x / side) as usize % 9).copied().unwrap_or(Cell::EMPTY);
                MaterialField::from_fn(width, height, cell_at).unwrap()
            })
            .boxed()
    }

    fn cell_at(field: &MaterialField, x: u32, y: u32) -> Cell {
        field.get(x, y)
    }
}

#[test]
fn random_histories_match() {
    check_random_histories(engines, 30, [1..140u32, 1..50u32]);
}

#[test]
fn a_run_that_is_saved_and_resumed_on_another_engine_equals_the_unbroken_one() {
    check_resuming(engines, 3);
}

#[test]
fn replacing_only_narrows_an_edit() {
    let start = field_with(3, 1, &[([0, 0, 1, 1], Material::Water), ([1, 0, 1, 1], Material::Photo)]);
    let edited = |edit: MaterialEdit| {
        let mut field = start.clone();
        field.edit(&edit);
        [0, 1, 2].map(|x| field.get(x, 0).material())
    };
    let (release, fill) =
        (MaterialEdit::release_photos(start.area()), MaterialEdit::fill(start.area(), Material::Oil));
    use Material::{Empty, Oil, Photo, Sand, Water};
    assert_eq!(edited(release.clone().replacing(&[Water])), [Water, Photo, Empty]);
    assert_eq!(edited(release.replacing(&[Water, Photo])), [Water, Sand, Empty]);
    assert_eq!(edited(fill.clone().replacing(&[Water])), [Water, Photo, Empty]);
    assert_eq!(edited(fill.replacing(&[Water, Empty])), [Water, Photo, Oil]);
}

#[test]
fn an_edit_made_classic_does_the_same_to_a_classic_field() {
    let size = [70, 40];
    let (field, edits) =
        (crate::sand::Sand::field(size), crate::sand::tests::histories::command::<Materials>(size));
    let converted = std::cell::Cell::new(0);
    let outcome = runner(600).run(&(field, edits), |(mut classic, command): (Field, _)| {
        let Command::Edit(edit) = command else { return Ok(()) };
        let Some(same) = edit.to_classic() else { return Ok(()) };
        let mut field = MaterialField::try_from(&classic).unwrap();
        field.edit(&edit);
        classic.edit(&same);
        converted.set(converted.get() + 1);
        prop_assert_eq!(field.to_field(), Some(classic));
        Ok(())
    });
    outcome.unwrap();
    assert!(converted.get() > 50);
    assert_eq!(MaterialEdit::fill(crate::sand::Area::whole(size), Material::Water).to_classic(), None);
}
