//! The puzzles that come with the game, the judge, and the file.

use super::*;
use crate::base::store::document::{Document, as_people_save};
use crate::base::store::text;
use crate::games::bingo::rules::Purpose;
use crate::sand::materials::Material;

const SAMPLE: &str = include_str!("../../../../../tests/cases/formats/build-v1.toml");
const RANDOM_TRIES: u32 = 10;

fn parse(file: &str) -> crate::base::error::Result<Puzzle> {
    Puzzle::from_document(&Document::parse("mine.toml", file.to_owned())?, Purpose::Play)
}

fn run(puzzle: &Puzzle, drawing: &Drawing) -> Run {
    assert!(puzzle.affords(drawing), "{}", puzzle.id);
    let mut run = Run::new(puzzle, &puzzle.layer(drawing));
    run.finish().unwrap();
    run
}

fn wins(puzzle: &Puzzle, player: Player, seed: u32) -> bool {
    run(puzzle, &player.draw(puzzle, seed)).ending() == Some(Ending::Won)
}

fn built_in() -> Vec<Puzzle> {
    chapters::ids().map(|id| chapters::named(id).unwrap().unwrap()).collect()
}

#[test]
fn every_solution_earns_three_stars_and_doing_nothing_never_wins() {
    let puzzles = built_in();
    assert!(puzzles.len() >= 24);
    for puzzle in puzzles {
        assert_eq!(puzzle.stars_for(puzzle.layer(&puzzle.solution).total()), 3, "{}", puzzle.id);
        assert!(puzzle.stars[1] < puzzle.stars[0] && puzzle.stars[0] < puzzle.all_pixels(), "{}", puzzle.id);
        assert!(wins(&puzzle, Player::Solution, 0) && !wins(&puzzle, Player::Idle, 0), "{}", puzzle.id);
    }
}

#[test]
fn every_solution_still_wins_two_pixels_away_in_each_direction() {
    let lost = |puzzle: &Puzzle| {
        let seeds: Vec<_> = (0..4).filter(|&seed| !wins(puzzle, Player::Shaky, seed)).collect();
        (!seeds.is_empty()).then(|| (puzzle.id.clone(), seeds))
    };
    assert_eq!(built_in().iter().filter_map(lost).collect::<Vec<_>>(), []);
}

#[test]
fn past_the_first_chapter_random_strokes_win_at_most_one_try_in_ten() {
    for puzzle in &built_in()[chapters::CHAPTERS[0].puzzles.len()..] {
        let won = (0..RANDOM_TRIES).filter(|&seed| wins(puzzle, Player::Random, seed)).count();
        assert!(won <= 1, "{}: {won}", puzzle.id);
        assert!((0..RANDOM_TRIES).all(|seed| !Player::Random.draw(puzzle, seed).marks.is_empty()));
    }
}

#[test]
fn a_run_is_the_same_however_its_steps_are_batched() {
    let puzzle = parse(SAMPLE).unwrap();
    let whole = run(&puzzle, &puzzle.solution);
    assert_eq!((whole.ending(), whole.points()), (Some(Ending::Won), 100));
    for batch in [1, 7, 600] {
        let mut run = Run::new(&puzzle, &puzzle.layer(&puzzle.solution));
        while run.ending().is_none() {
            run.advance(batch).unwrap();
        }
        assert_eq!((run.steps(), run.field()), (whole.steps(), whole.field()));
    }
}

#[test]
fn a_try_that_cannot_win_ends_early_and_says_why() {
    let ending = |draw: &str, goals: &[(&str, &str)]| {
        let goal = |(kind, material): &(&str, &str)| {
            format!("[[goals]]\nkind = '{kind}'\nmaterial = '{material}'\ncells = [[0, 0]]\n")
        };
        let goals: String = goals.iter().map(goal).collect();
        let puzzle =
            parse(&format!("kind = 'build'\nseconds = 6\nbudget = ['wall 10']\ndraw = [{draw}]\n{goals}"));
        let run = run(&puzzle.unwrap(), &Drawing::default());
        (run.ending().unwrap(), run.steps().div_ceil(STEPS_PER_SECOND))
    };
    let (stream, fill) = ("'source:sand rect 99 20 1 1', 'drain rect 50 0 100 1'", ("fill", "water"));
    let leak = format!("{stream}, 'water rect 70 10 10 10'");
    assert_eq!(ending(&leak, &[fill]), (Ending::TooLittle(Material::Water), 1));
    assert_eq!(ending(stream, &[("fill", "sand")]), (Ending::OutOfTime, 6));
    assert_eq!(
        ending("'sand rect 2 30 5 5'", &[("light", "lamp"), ("keep-out", "sand")]),
        (Ending::Broken(1), 1)
    );
    assert_eq!(
        ending("'wood rect 0 0 9 4', 'lava rect 0 4 9 9'", &[("keep", "wood")]),
        (Ending::Broken(0), 1)
    );
    let leaky_cup = "[[goals]]\nkind = 'fill'\nmaterial = 'water'\ncells = [[0, 0]]\n\
                     [[goals]]\nkind = 'dark'\ncells = [[9, 9]]";
    let scene = "draw = ['water rect 0 0 10 20', 'wall rect 10 0 1 30', 'drain rect 0 0 2 1']";
    let puzzle = parse(&format!("kind = 'build'\nbudget = ['wall 10']\n{scene}\n{leaky_cup}")).unwrap();
    assert_eq!(run(&puzzle, &Drawing::default()).ending(), Some(Ending::TooLittle(Material::Water)));
    let circuit = "'battery rect 20 0 2 2', 'metal rect 10 0 10 2', 'lamp rect 4 0 3 3'";
    assert_eq!(ending(circuit, &[("light", "lamp")]), (Ending::Still, 3));
    let far = "'battery rect 0 140 2 2', 'metal line 3 141 148 141 148 5 6 5 1', 'lamp rect 2 4 3 3'";
    assert_eq!(ending(far, &[("light", "lamp")]).0, Ending::Won);
    let joined = format!("{circuit}, 'metal rect 7 0 3 2'");
    assert_eq!(ending(&joined, &[("light", "lamp")]), (Ending::Won, 1));
    assert_eq!(ending(&joined, &[("dark", "lamp")]), (Ending::Broken(0), 1));
    assert_eq!(ending(stream, &[("keep-out", "sand")]), (Ending::Won, 6));
}

#[test]
fn a_mark_takes_only_open_empty_pixels_and_stops_where_the_budget_ends() {
    let file = "kind = 'build'\nbudget = ['wall 60']\nclosed = [[1, 0]]\ndraw = ['wood rect 20 0 10 10']\n\
                [[goals]]\nkind = 'line'\nmaterial = 'sand'";
    let puzzle = parse(file).unwrap();
    let mut drawing = Drawing { marks: vec![Mark::parse("wall 0 5 149 5").unwrap()] };
    assert_eq!(puzzle.layer(&drawing).total(), 3 * 130);
    assert!(puzzle.trim_last_mark(&mut drawing));
    assert_eq!(drawing.marks[0].points, [[0, 5], [38, 5]]);
    let field = puzzle.layer(&drawing).on(&puzzle.scene);
    assert_eq!([Material::Wall, Material::Wood].map(|material| field.count(material)), [60, 100]);
    drawing.marks.push(Mark::parse("sand 70 70").unwrap());
    assert!(!puzzle.trim_last_mark(&mut drawing));
    drawing.marks.extend(["wall 70 70", "fuse 70 70"].map(|mark| Mark::parse(mark).unwrap()));
    assert_eq!(puzzle.layer(&drawing).count(Material::Fuse), 9);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved_and_writes_what_it_read() {
    let sample = parse(SAMPLE).unwrap();
    assert_eq!((&*sample.name, &*sample.maker, sample.goals.len()), ("물길", "Zoë", 2));
    for bytes in as_people_save(SAMPLE) {
        assert_eq!(parse(&text::decode(&bytes)).unwrap(), sample);
    }
    for puzzle in built_in().into_iter().chain([sample]) {
        assert_eq!(Puzzle { id: puzzle.id.clone(), ..parse(&puzzle.to_toml()).unwrap() }, puzzle);
    }
}

#[test]
fn the_longest_solution_fits_in_a_file_beside_the_busiest_scene() {
    let longest = Material::ALL.iter().map(|material| material.name().len()).max().unwrap() + ":right".len();
    let mark = longest + Mark::MAX_POINTS * " 149 149".len() + 4;
    let texts = 4 * 2 * (Puzzle::MAX_NAME_CHARS + Puzzle::MAX_CAPTION_CHARS) + 200;
    let bytes = Puzzle::MAX_TASK_BYTES + Drawing::MAX_MARKS * mark + texts;
    assert!(bytes as u64 <= crate::base::store::document::MAX_FILE_BYTES);
}

#[test]
fn a_wrong_file_is_refused_with_its_line_its_key_and_the_limit() {
    let goal = "[[goals]]\nkind = 'line'\nmaterial = 'sand'\n";
    let many_points = format!("solution = ['wall{}']", " 1 1".repeat(101));
    for (lines, expected) in [
        ("version = 2", "version 2"),
        ("seconds = 61", "2 to 60"),
        ("closed = [[14, 0, 2, 1]]", "0 to 14"),
        ("closed = [[4294967295, 0, 2, 1]]", "0 to 14"),
        ("solution = ['wall 0 0 149 149']", "the budget has 50"),
        ("solution = ['wood 5 5']", "the budget has 0"),
        ("solution = ['wall 0 150']", "0 to 149"),
        (&many_points, "1 to 100 points"),
        ("draw = ['cheese rect 0 0 1 1']", "must name a material"),
        ("draw = ['wall:up rect 0 0 1 1']", "colon"),
        ("draw = ['wall line 0 0 9 9 61']", "radius up to 60"),
        ("rows = ['wall*18446744073709551615']", "entry 1"),
        ("rows = ['wall*150 water']", "over 150"),
        ("stars = [10, 20]", "the larger first"),
        ("second = 5", "did you mean `seconds`"),
    ] {
        let message =
            parse(&format!("kind = 'build'\n{lines}\nbudget = ['wall 50']\n{goal}")).unwrap_err().to_string();
        assert!(message.starts_with("mine.toml, line 2, key") && message.contains(expected), "{message}");
    }
    for (rest, expected) in [
        (format!("budget = ['wall 50', 'Wall 60']\n{goal}"), "twice"),
        (format!("budget = ['wall 5001']\n{goal}"), "10 to 5000"),
        (format!("budget = ['wall 50']\n{}", goal.repeat(5)), "at most 4"),
        ("budget = ['wall 50']\n[[goals]]\nkind = 'light'".into(), "`cells`: it is missing"),
        ("budget = ['wall 50']".into(), "`goals`: it is missing"),
        (goal.into(), "`budget`: it is missing"),
    ] {
        let message = parse(&format!("kind = 'build'\n{rest}")).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
