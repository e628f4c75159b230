//! The format of scenes and stamps.

use crate::base::store::{mutation, text};
use crate::sand::materials::Material::*;
use crate::sand::materials::{Cell, Drawing, Facing, MaterialField};

const SAMPLE: &str = include_str!("../../../../tests/cases/formats/drawing-v1.scene");

fn drawn(text: &str) -> MaterialField {
    let drawing = Drawing::parse("test.scene", text).unwrap();
    drawing.build(drawing.size(), 1).unwrap()
}

#[test]
fn a_drawing_of_version_1_has_what_it_says() {
    let field = drawn(SAMPLE);
    assert_eq!(field.size(), [100, 60]);
    assert_eq!(
        [Wall, Water, Lamp, Wire].map(|material| field.count(material)),
        [400, 16 * 8, 3, 2 * 12 + 2 * 8]
    );
    assert_eq!([2, 97].map(|x| field.get(x, 30).facing()), [Some(Facing::Right), Some(Facing::Left)]);
    assert_eq!([10, 12].map(|y| field.get(45, y)), [Cell::sand([255, 0, 0]), Cell::sand([0, 0, 255])]);
    assert!(field.temperature(20, 10) == 80.0 && field.get(50, 55).pours() == Some(Oil));
    assert!((65..95).contains(&field.count(Wood)) && (60..140).contains(&field.count(Snow)));
}

#[test]
fn a_drawing_stretches_to_any_size_and_keeps_its_thin_lines() {
    let drawing =
        Drawing::parse("test.scene", "page 0,0 100,100\nbox wire 0,50 100,51\ndisc stone 50,20 width=20")
            .unwrap();
    let [small, large] = [20, 400].map(|side| drawing.build([side; 2], 1).unwrap());
    assert_eq!([small.count(Wire), large.count(Wire)], [20, 1600]);
    assert!(large.count(Stone).abs_diff(5027) < 30);
}

#[test]
fn a_drawing_reads_the_same_however_it_was_saved() {
    let windows = format!("\u{feff}\r\n{}", SAMPLE.replace('\n', "\r\n\r\n"));
    let saved = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        SAMPLE.to_uppercase().into_bytes(),
        SAMPLE.replace(',', ", ").replace('=', " = ").replace(' ', "\u{a0}\t").into_bytes(),
    ];
    assert!(saved.iter().all(|bytes| drawn(&text::decode(bytes)) == drawn(SAMPLE)));
}

#[test]
fn a_wrong_drawing_gets_its_line_and_its_word() {
    let nested = "part a\ndot wall 0,0 repeat=1000 step=1,0\nend\nplace a 0,0 repeat=1000 step=0,1";
    for (text, message) in [
        ("# nothing", "test.scene draws nothing"),
        ("version 2", "line 1, at `2`: this program reads versions up to 1"),
        ("\n\nbox watr 0,0 9,9", "line 3, at `watr`: there is no such material"),
        ("box water 0,0", "line 1, at `box`: it takes 2 points, not 1"),
        ("line water 0,0\n  5;5", "line 2, at `5;5`: a point is two numbers"),
        ("dot water 0,nan", "at `0,nan`: a point is two numbers"),
        ("box water 0,0 9,9 widht=2", "at `widht=2`: `box` takes no such word"),
        ("disc water 0,0 width=-1", "it must be a number from 0 to 10000"),
        ("dot fan:north 0,0", "`fan` takes right, up, left or down"),
        ("dot source:wall 0,0", "`source` takes a powder, a liquid or a gas"),
        ("part a\nplace a 0,0\nend", "line 2, at `a`: no part above it"),
        ("part a\ndot wall 0,0", "the part `a` has no `end`"),
        ("page 0,0 9000,9", "each side must be 1 to 8192"),
        (nested, "line 4, at `place`: a drawing may have 100000 points"),
        ("box wall 0,0 672,432 repeat=65 step=0,0", "may cover its page 64 times"),
    ] {
        let problem = Drawing::parse("test.scene", text).unwrap_err().to_string();
        assert!(problem.contains(message), "{problem}");
    }
}

#[test]
fn a_mutated_drawing_is_drawn_or_refused() {
    let read = |bytes: Vec<u8>| Drawing::parse("test.scene", &text::decode(&bytes));
    let drawings: Vec<_> = mutation::mutants(SAMPLE.as_bytes(), 600).map(read).collect();
    for drawing in drawings.iter().flatten() {
        assert_eq!(drawing.build([50, 31], 1).unwrap().size(), [50, 31]);
    }
    let problems: Vec<_> = drawings.iter().filter_map(|drawing| drawing.as_ref().err()).collect();
    assert!((100..590).contains(&problems.len()), "{}", problems.len());
    assert!(problems.iter().all(|problem| problem.to_string().starts_with("test.scene")));
}
