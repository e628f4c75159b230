//! The real screen, with no window.

use egui::{Event, Key, PointerButton};

use super::*;
use crate::app::keeper::trial::survives_every_failure;
use crate::games::arcade::test_harness::{TestHarness, key};
use crate::games::bingo::build::rules::{Drawing, KeptDrawing};
use crate::ui::i18n::Language;

type Harness = TestHarness<BuildScreen>;

fn first_puzzle() -> Puzzle {
    chapters::named(chapters::ids().next().unwrap()).unwrap().unwrap()
}

fn open() -> Harness {
    let mut harness = Harness::with(|graphics, app| BuildScreen::new(graphics, app, first_puzzle()));
    harness.frame(0, vec![]);
    harness
}

fn drag(harness: &mut Harness, points: &[[i32; 2]]) {
    let places: Vec<_> =
        points.iter().map(|&point| harness.screen.glass.placement.middle_of(point)).collect();
    let click = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    let mut events = vec![click(places[0], true)];
    events.extend(places.iter().copied().map(Event::PointerMoved));
    events.push(click(places[places.len() - 1], false));
    harness.frame(0, events);
}

fn run_to_the_end(harness: &mut Harness) -> Ending {
    harness.frame(0, vec![key(Key::F, true), key(Key::F, false), key(Key::F, true), key(Key::F, false)]);
    assert!(harness.screen.is_hurried);
    while harness.screen.is_running() {
        harness.frame(30, vec![]);
    }
    harness.screen.run.as_ref().unwrap().ending().unwrap()
}

#[test]
fn a_lost_try_is_changed_at_once_and_a_win_is_recorded_with_its_drawing() {
    let (harness, puzzle) = (&mut open(), first_puzzle());
    assert_ne!(run_to_the_end(harness), Ending::Won);
    assert_eq!(harness.app.user_data.progress.best(&puzzle.id), None);
    for mark in &puzzle.solution.marks {
        drag(harness, &mark.points);
    }
    assert!(harness.screen.run.is_none() && *harness.screen.sketch.drawing() == puzzle.solution);
    harness.screen.renew(&harness.graphics, &mut harness.app).unwrap();
    assert_eq!(run_to_the_end(harness), Ending::Won);
    let (best, _) = harness.app.user_data.progress.best(&puzzle.id).unwrap();
    assert_eq!((best.score, best.cost), (3, puzzle.layer(&puzzle.solution).total()));

    harness.app.finish_saves();
    let again = BuildScreen::new(&harness.graphics, &mut harness.app, first_puzzle());
    assert_eq!(*again.sketch.drawing(), puzzle.solution);
}

#[test]
fn keys_alone_draw_and_the_shown_solution_costs_the_third_star() {
    let (harness, puzzle) = (&mut open(), first_puzzle());
    harness.frame(2, vec![key(Key::ArrowRight, true)]);
    harness.frame(30, vec![key(Key::Space, true)]);
    harness.frame(30, vec![]);
    harness.frame(2, vec![key(Key::Space, false), key(Key::ArrowRight, false)]);
    assert!(harness.screen.run.is_none() && harness.screen.sketch.layer().total() > 30);
    harness.frame(0, vec![key(Key::U, true), key(Key::H, true), key(Key::H, false), key(Key::H, true)]);
    assert_eq!(harness.screen.sketch.layer().total(), 0);
    for mark in &puzzle.solution.marks {
        drag(harness, &mark.points);
    }
    assert_eq!(run_to_the_end(harness), Ending::Won);
    assert_eq!(harness.app.user_data.progress.best(&puzzle.id).map(|(best, _)| best.score), Some(2));
}

#[test]
fn a_traced_solution_is_still_assisted_at_the_next_visit_until_it_is_cleared() {
    let (harness, puzzle) = (&mut open(), first_puzzle());
    let come_back = |harness: &mut Harness| {
        harness.frame(0, vec![]);
        harness.app.finish_saves();
        harness.screen = BuildScreen::new(&harness.graphics, &mut harness.app, first_puzzle());
        harness.frame(0, vec![]);
    };
    harness.screen.perform(Command::Hint);
    harness.screen.perform(Command::Hint);
    for mark in &puzzle.solution.marks {
        drag(harness, &mark.points);
    }
    come_back(harness);
    assert_eq!(run_to_the_end(harness), Ending::Won);
    let best = harness.app.user_data.progress.best(&puzzle.id);
    assert_eq!(best.map(|(best, _)| best.score), Some(2));

    harness.screen.perform(Command::Clear);
    come_back(harness);
    assert!(harness.screen.hint == Hint::None);
}

#[test]
fn no_use_of_the_tools_overspends_and_undo_goes_all_the_way_back() {
    let (puzzle, mut rng) = (first_puzzle(), crate::base::random::Rng::new(1));
    let mut sketch = Sketch::new(&puzzle, Drawing::default());
    let mut most = 0;
    for _ in 0..60 {
        let mut point = || [0; 2].map(|_| 40 + rng.roll(50) as i32);
        let [from, through, to] = [point(), point(), point()];
        sketch.press(&puzzle, Tool::ALL[rng.roll(4) as usize].0, from);
        for at in [through, to] {
            sketch.drag_to(&puzzle, at);
            assert!(puzzle.affords(sketch.drawing()));
        }
        sketch.release(&puzzle);
        most = most.max(sketch.layer().total());
    }
    assert!(most + 5 >= puzzle.all_pixels());
    while sketch.can_undo() {
        let before = sketch.drawing().clone();
        sketch.undo(&puzzle);
        assert_ne!(*sketch.drawing(), before);
    }
    assert_eq!(*sketch.drawing(), Drawing::default());
}

#[test]
fn kept_drawings_survive_every_failure_of_the_storage() {
    let sample = include_str!("../../../../../tests/cases/formats/build-drawings-v1.toml");
    let document = crate::base::store::document::Document::parse("sample", sample.into()).unwrap();
    let drawings = KeptDrawing::all_in(&document).unwrap();
    let read: Vec<_> = drawings.iter().map(|kept| (kept.drawing.marks.len(), kept.is_assisted)).collect();
    assert_eq!(read, [(1, false), (2, true)]);
    survives_every_failure(
        |app, trial| {
            let mut book = Sketchbook::open(app);
            for KeptDrawing { drawing, is_assisted, .. } in &drawings {
                book.keep("one", drawing, *is_assisted);
                trial.changed(app, drawing.clone());
            }
        },
        |app| vec![Sketchbook::open(app).latest("one").drawing],
    );
}

#[test]
fn every_puzzle_has_its_texts_in_both_languages() {
    for language in [Language::Korean, Language::English] {
        language.choose();
        let headings = chapters::CHAPTERS.iter().map(|chapter| format!("build-chapter-{}", chapter.name));
        let texts = chapters::ids().flat_map(|id| ["", "-about", "-hint"].map(|part| format!("{id}{part}")));
        let missing: Vec<_> = headings.chain(texts).filter(|id| ui::i18n::find(id, None).is_none()).collect();
        assert_eq!(missing, [""; 0]);
    }
}
