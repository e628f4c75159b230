use super::xvfb::Desktop;
use super::*;

/// The turquoise of White's pieces, or of a mark on the board.
fn is_turquoise([red, green, blue]: [u8; 3]) -> bool {
    green > 110 && blue > 110 && red < green - 45
}

fn saved(desktop: &Desktop, extension: &str) -> String {
    let files = desktop.path("data/sand-bingo/chess").read_dir().into_iter().flatten().flatten();
    let wanted =
        files.map(|file| file.path()).filter(|path| path.extension().is_some_and(|found| found == extension));
    wanted.filter_map(|path| std::fs::read_to_string(path).ok()).collect()
}

fn open(desktop: &mut Desktop, options: &[&str]) {
    desktop.open(desktop.program(&[&["play", "chess"], options].concat()));
    desktop
        .wait_until("White's piece on h1", |desktop| desktop.count(870..930, 530..640, is_turquoise) > 100);
}

/// A mate in three against Stockfish, by click, by drag and by keyboard, with a kill in the middle.
#[test]
fn a_game_is_played_to_mate_survives_a_kill_and_is_exported() {
    let (mut desktop, start) = (Desktop::new(), "r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1");
    open(&mut desktop, &["--fen", start, "--engine", "stockfish"]);
    // At 1280 x 720.
    let [f6, a6, e5] = ["769 385", "478 385", "713 426"];
    desktop.xdotool(&format!("mousemove {f6} click 1"));
    desktop.wait_until("a dot on a6", |desktop| desktop.count(460..495, 374..396, is_turquoise) > 100);
    desktop.xdotool(&format!("mousemove {a6} click 1"));
    desktop.wait_until("the arm's answer", |desktop| saved(desktop, "json").contains("f7f6"));

    desktop.kill();
    open(&mut desktop, &[]);
    desktop.xdotool(&format!("mousemove {e5} mousedown 1 mousemove {f6} mouseup 1"));
    desktop.wait_until("the second answer", |desktop| saved(desktop, "json").contains("g8g7"));
    // F skips the arm's move, and the arrows go on from f6.
    desktop.xdotool("key f Left Left Left Left Left Return Up Up Return");
    desktop.wait_until("the result", |desktop| {
        desktop.count(960..1240, 200..330, |pixel| pixel == [240, 190, 104]) > 6000
    });
    assert_eq!(saved(&desktop, "json"), "");

    desktop.xdotool("key Down Down Down Return");
    desktop.wait_until("the file dialog", |desktop| {
        desktop.count(420..860, 200..420, |pixel| pixel == [22, 16, 38]) > 70_000
    });
    desktop.xdotool("key Return");
    desktop.wait_until("the export", |desktop| desktop.path("chess-1.pgn").exists());
    let pgn = std::fs::read_to_string(desktop.path("chess-1.pgn")).unwrap();
    assert!(pgn.contains("[Black \"Stockfish"), "{pgn}");
    assert!(
        pgn.ends_with(&format!("[FEN \"{start}\"]\n\n1. Ra6+ f6 2. Bxf6+ Rg7 3. Rxa8# 1-0\n\n")),
        "{pgn}"
    );
    assert_eq!(saved(&desktop, "pgn"), pgn);
}

#[test]
fn a_game_from_a_pgn_file_is_copied_and_pasted_as_a_new_game() {
    let mut desktop = Desktop::new();
    std::fs::write(desktop.path("game.pgn"), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *").unwrap();
    open(&mut desktop, &["--pgn", "game.pgn"]);
    desktop.wait_until("the game is saved", |desktop| saved(desktop, "json").contains("a7a6"));
    desktop.xdotool("key ctrl+shift+c");
    // A paste in the same frame as the copy would still get the old clipboard.
    desktop.wait_until("the set-up page", |desktop| {
        desktop.xdotool("key ctrl+v");
        desktop.count(960..1240, 60..330, |pixel| pixel == [240, 190, 104]) > 6000
    });
    desktop.xdotool("key Return");
    desktop.wait_until("the old game is archived", |desktop| saved(desktop, "pgn").contains("3. Bb5 a6 *"));
    desktop.wait_until("the new one is saved", |desktop| saved(desktop, "json").contains("f1b5"));
}

#[test]
fn a_bad_fen_or_level_gets_one_message() {
    let desktop = Desktop::new();
    fail(
        desktop.program(&["play", "chess", "--fen", "8/8/8/8/8/8/8/4K3 w - - 0 1"]),
        &["FEN", "Black needs one king"],
    );
    fail(desktop.program(&["play", "chess", "--level", "9"]), &["no level 9", "1 to 5"]);
}
