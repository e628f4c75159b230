//! The shape of the source: which way imports point.

use std::path::Path;

/// A module may use only those after it. Twin of the table in docs/architecture.md.
const ORDER: &str = "cli bench shell games app world render ui sky sand gpu base";

/// Each file under src with its code, less its comments and tests.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: std::path::PathBuf| {
        if path.is_dir() {
            return sources(&path);
        }
        let text = std::fs::read_to_string(&path).unwrap();
        let is_test = |line: &str| line == "#[test]" || line.ends_with("mod tests {");
        let code =
            text.lines().take_while(|line| !is_test(line)).filter(|line| !line.trim().starts_with("//"));
        let name = path.strip_prefix(&root).unwrap().with_extension("").to_str().unwrap().replace('\\', "/");
        vec![(name, code.collect::<Vec<_>>().join("\n"))]
    };
    let all = root.join(folder).read_dir().unwrap().flat_map(|entry| read(entry.unwrap().path()));
    all.filter(|(name, _)| !name.contains("tests") && name != "lib" && name != "main").collect()
}

/// The next part of each path that begins with `prefix`, also in a list in braces.
fn names_after<'a>(code: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    let paths = code.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split(['{', '}']).next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.filter_map(|path| {
        path.split(|letter: char| !letter.is_alphanumeric() && letter != '_').find(|name| !name.is_empty())
    })
}

#[test]
fn imports_point_one_way() {
    let rank = |module: &str| {
        ORDER
            .split(' ')
            .position(|known| known == module)
            .unwrap_or_else(|| panic!("'{module}' has no place"))
    };
    let mut wrong = Vec::new();
    for (file, code) in sources(Path::new("")) {
        let own = rank(file.split('/').next().unwrap());
        wrong.extend(
            names_after(&code, "crate::")
                .filter(|used| rank(used) < own)
                .map(|used| format!("{file} uses {used}")),
        );
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn no_game_uses_another_and_only_the_shell_knows_winit() {
    let all = sources(Path::new(""));
    let game_of = |file: &str| Some(file.strip_prefix("games/")?.split_once('/')?.0.to_owned());
    let games: Vec<_> = all.iter().filter_map(|(file, _)| game_of(file)).collect();
    for (file, code) in &all {
        assert!(file.starts_with("shell/") || !code.contains("winit"), "{file}");
        let Some(own) = game_of(file) else { continue };
        for used in names_after(code, "games::").chain(names_after(code, "super::super::")) {
            assert!(used == own || !games.iter().any(|game| game == used), "{file} uses {used}");
        }
    }
}

#[test]
fn rules_know_nothing_of_windows_or_drawing() {
    let all = sources(Path::new("games"));
    for game in ["bingo", "chess", "paint", "sisyphus", "flight"] {
        let rules: Vec<_> =
            all.iter().filter(|(file, _)| file.starts_with(&format!("games/{game}/rules"))).collect();
        assert!(!rules.is_empty(), "{game}");
        for (file, code) in rules {
            assert!(!["egui", "winit", "wgpu", "view::"].iter().any(|name| code.contains(name)), "{file}");
            // None of these knows egui either.
            let allowed = ["games", "sky", "sand", "base"];
            assert!(names_after(code, "crate::").all(|used| allowed.contains(&used)), "{file}");
        }
    }
}
