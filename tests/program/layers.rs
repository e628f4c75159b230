//! The shape of the source: which way imports point.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A layer may use only those after it. Twin of the table in docs/architecture.md.
const LAYERS: [&str; 14] = [
    "cli", "page", "bench", "shell", "games", "app", "world", "render", "ui", "sky", "sand", "gpu",
    "platform", "base",
];

/// The code of each module, by a path such as `games::chess::view`, without comments and tests.
type Modules = BTreeMap<String, String>;

fn read_modules() -> Modules {
    fn visit(path: &Path, name: &str, modules: &mut Modules) {
        for entry in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let stem = entry.file_stem().unwrap().to_str().unwrap();
            let child = if stem == "mod" { name.to_owned() } else { join(name, stem) };
            if stem.starts_with("test") || is_only_for_tests(path, stem) || ["lib", "main"].contains(&&*child)
            {
                continue;
            } else if entry.is_dir() {
                visit(&entry, &child, modules);
            } else {
                let text = std::fs::read_to_string(&entry).unwrap();
                let code =
                    text.lines().take_while(|line| *line != "#[test]" && !line.ends_with("mod tests {"));
                let code: Vec<_> = code.filter(|line| !line.trim().starts_with("//")).collect();
                // A path in a visibility is no import.
                modules.insert(child, code.join("\n").replace("pub(in ", "pub(in_"));
            }
        }
    }
    let mut modules = Modules::new();
    visit(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut modules);
    modules
}

fn is_only_for_tests(folder: &Path, module: &str) -> bool {
    let parent = std::fs::read_to_string(folder.join("mod.rs")).unwrap_or_default();
    let mut items = parent.split("#[cfg(test)]\n").skip(1).filter_map(|rest| rest.lines().next());
    items.any(|item| item.ends_with(&format!("mod {module};")))
}

fn join(module: &str, name: &str) -> String {
    if module.is_empty() { name.to_owned() } else { format!("{module}::{name}") }
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Reads one path from the start of `text`, which braces may fan out into several. Returns the rest.
fn expand<'a>(text: &'a str, prefix: &str, paths: &mut Vec<String>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while !rest.trim_start().starts_with('}') {
            rest = expand(rest, prefix, paths).trim_start_matches(|letter| letter != ',' && letter != '}');
            rest = rest.strip_prefix(',').unwrap_or(rest);
        }
        return &rest.trim_start()[1..];
    }
    let (name, rest) = text.split_at(text.find(|letter| !is_word(letter)).unwrap_or(text.len()));
    match rest.strip_prefix("::") {
        Some(rest) => expand(rest, &join(prefix, name), paths),
        None => {
            paths.push(join(prefix, name));
            rest
        }
    }
}

/// Every path in `code`, as it is written.
fn written_paths(mut code: &str) -> Vec<String> {
    let mut paths = Vec::new();
    while let Some(start) = code.find(is_word) {
        code = expand(&code[start..], "", &mut paths);
    }
    paths
}

/// Every path that `module` names inside the crate, made absolute.
fn paths_in(module: &str, modules: &Modules) -> Vec<String> {
    let absolute = |path: String| {
        let first = path.split_once("::")?.0;
        let is_ours =
            ["crate", "super", "self"].contains(&first) || modules.contains_key(&join(module, first));
        let step = |base: String, part| match part {
            "crate" => String::new(),
            "super" => base.rsplit_once("::").map_or("", |(parent, _)| parent).to_owned(),
            "self" | "" => base,
            name => join(&base, name),
        };
        is_ours.then(|| path.split("::").fold(module.to_owned(), step))
    };
    written_paths(&modules[module]).into_iter().filter_map(absolute).collect()
}

/// Each module with a module that it uses. An item that a folder re-exports counts for the file that defines it.
fn imports(modules: &Modules) -> BTreeSet<(String, String)> {
    let paths: BTreeMap<_, _> = modules.keys().map(|module| (module, paths_in(module, modules))).collect();
    let module_of = |path: &str| {
        let prefixes = path.match_indices("::").map(|(end, _)| &path[..end]).chain([path]);
        prefixes.filter(|prefix| modules.contains_key(*prefix)).last().map(str::to_owned)
    };
    let defining_module = |path: &String| {
        let named = module_of(path)?;
        let item = path[named.len()..].split("::").nth(1);
        let is_reexport = |own: &&String| {
            own.starts_with(&format!("{named}::")) && item.is_some() && own.rsplit("::").next() == item
        };
        let is_defined_here = item.is_some_and(|item| {
            ["fn", "struct", "enum", "const", "trait", "type"].iter().any(|kind| {
                modules[&named]
                    .split(&format!("{kind} {item}"))
                    .skip(1)
                    .any(|rest| !rest.starts_with(is_word))
            })
        });
        let source = paths[&named]
            .iter()
            .filter(is_reexport)
            .find_map(|own| module_of(own).filter(|found| *found != named));
        Some(source.filter(|_| !is_defined_here).unwrap_or(named))
    };
    let pairs = paths.iter().flat_map(|(&user, paths)| {
        paths.iter().filter_map(defining_module).map(move |used| (user.clone(), used))
    });
    pairs.collect()
}

/// Imports between two entries of one folder that lie on a circle.
fn circular_imports(modules: &Modules) -> Vec<String> {
    let as_siblings = |(user, used): &(String, String)| {
        let shared = user.split("::").zip(used.split("::")).position(|(left, right)| left != right)?;
        let entry = |path: &str| path.split("::").take(shared + 1).collect::<Vec<_>>().join("::");
        Some((entry(user), entry(used)))
    };
    let edges: BTreeSet<_> = imports(modules).iter().filter_map(as_siblings).collect();
    let leads_back = |(user, used): &&(String, String)| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![used]);
        while let Some(next) = open.pop() {
            open.extend(edges.iter().filter(|(from, to)| from == next && seen.insert(to)).map(|(_, to)| to));
        }
        seen.contains(user)
    };
    edges.iter().filter(leads_back).map(|(user, used)| format!("{user} uses {used}")).collect()
}

fn part(path: &str, index: usize) -> &str {
    path.split("::").nth(index).unwrap_or_default()
}

#[test]
fn imports_point_down_the_layers() {
    let rank = |path: &str| LAYERS.iter().position(|layer| *layer == part(path, 0)).expect(path);
    let imports = imports(&read_modules());
    assert!(imports.contains(&("cli::engines".into(), "sand::cpu".into())));
    let upward: Vec<_> = imports.iter().filter(|(user, used)| rank(used) < rank(user)).collect();
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn no_folder_has_a_circle_of_imports() {
    let circles = circular_imports(&read_modules());
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_braces_reexports_and_subfolders() {
    let mut modules: Modules = [
        ("top", "mod one; pub use self::one::{One, Uno};"),
        ("top::one", "use super::{two::{self, Two}, three};"),
        ("top::two", "mod deep;"),
        ("top::two::deep", "fn make() -> crate::top::Uno {}"),
        ("top::three", "use std::fmt;"),
    ]
    .map(|(name, code)| (name.to_owned(), code.to_owned()))
    .into();
    assert_eq!(circular_imports(&modules), ["top::one uses top::two", "top::two uses top::one"]);
    modules.insert("top::two::deep".into(), "use super::super::three::Three;".into());
    assert_eq!(circular_imports(&modules), [""; 0]);
}

#[test]
fn no_game_uses_another_and_only_the_shell_knows_winit() {
    let modules = read_modules();
    for (module, code) in &modules {
        assert!(part(module, 0) == "shell" || !code.contains("winit::"), "{module}");
    }
    let is_game = |path: &str| part(path, 0) == "games" && !["", "arcade"].contains(&part(path, 1));
    for (user, used) in imports(&modules) {
        assert!(!is_game(&user) || !is_game(&used) || part(&user, 1) == part(&used, 1), "{user} uses {used}");
    }
}

#[test]
fn rules_know_nothing_of_windows_or_drawing() {
    let modules = read_modules();
    let is_rules = |path: &str| part(path, 0) == "games" && part(path, 2) == "rules";
    for game in ["bingo", "chess", "paint", "sisyphus", "flight"] {
        assert!(modules.contains_key(&format!("games::{game}::rules")), "{game}");
    }
    for (module, code) in modules.iter().filter(|(module, _)| is_rules(module)) {
        assert!(!["egui", "winit", "wgpu"].iter().any(|name| code.contains(name)), "{module}");
    }
    for (user, used) in imports(&modules).iter().filter(|(user, _)| is_rules(user)) {
        assert!(is_rules(used) || ["sky", "sand", "base"].contains(&part(used, 0)), "{user} uses {used}");
    }
}

/// The ways in which `code` reaches files, threads, clocks, sockets or other programs.
fn system_uses(code: &str) -> BTreeSet<String> {
    const MODULES: [&str; 14] = [
        "std::fs",
        "std::thread",
        "std::net",
        "std::process",
        "std::os::unix",
        "std::env::current_dir",
        "std::env::current_exe",
        "std::env::temp_dir",
        "rayon",
        "rayon_core",
        "dunce",
        "tempfile",
        "directories",
        "ctrlc",
    ];
    const NAMES: [&str; 5] = ["Instant", "SystemTime", "ZonedDateTime::now", "Zoned::now", "Timestamp::now"];
    const PATH_METHODS: [&str; 10] = [
        "exists",
        "try_exists",
        "is_file",
        "is_dir",
        "is_symlink",
        "read_dir",
        "read_link",
        "metadata",
        "symlink_metadata",
        "canonicalize",
    ];
    let is_system = |path: &String| {
        let path = format!("::{path}::");
        MODULES.iter().any(|module| path.starts_with(&format!("::{module}::")))
            || NAMES.iter().any(|name| path.contains(&format!("::{name}::")))
            || PATH_METHODS.iter().any(|method| path.ends_with(&format!("::Path::{method}::")))
    };
    let calls = PATH_METHODS.iter().map(|method| format!(".{method}()")).filter(|call| code.contains(call));
    written_paths(code).into_iter().filter(is_system).chain(calls).collect()
}

#[test]
fn only_the_platform_knows_the_system() {
    let is_exempt = |module: &str| ["platform", "cli", "bench"].contains(&part(module, 0));
    let mut uses: BTreeMap<_, _> =
        read_modules().into_iter().map(|(module, code)| (module, system_uses(&code))).collect();
    assert!(uses["platform::clock"].contains("std::time::Instant"));
    uses.retain(|module, found| !is_exempt(module) && !found.is_empty());
    assert!(uses.is_empty(), "{uses:#?}");
}

#[test]
fn a_use_of_the_system_is_found_however_it_is_written() {
    for code in [
        "use std::{io, fs::{self, File}};",
        "std::thread::spawn(work)",
        "use std::time::{Duration, Instant};",
        "jiff::ZonedDateTime::now().date()",
        "if path\n.is_dir() {}",
        "paths.filter(Path::exists)",
    ] {
        assert!(!system_uses(code).is_empty(), "{code}");
    }
    let harmless = "use std::time::Duration; use core::net::SocketAddr; files::exists(path); clock::now();";
    assert_eq!(system_uses(harmless), BTreeSet::new());
}

/// The soak checks that no frame waits through one of the layers below, either.
#[test]
fn the_code_of_a_window_never_waits_for_the_gpu() {
    let is_window = |module: &str| ["shell", "games", "app", "world", "ui"].contains(&part(module, 0));
    // The demo has no window. An error scope, which the shader watcher pops, is answered by wgpu on the CPU.
    let is_exempt = |module: &str| ["shell::demo", "shell::shader_watcher"].contains(&module);
    let waits = |code: &str| {
        ["wait_indefinitely", "PollType::Wait", "block_on"].iter().any(|wait| code.contains(wait))
    };
    let waiting: Vec<_> =
        read_modules().into_iter().filter(|(_, code)| waits(code)).map(|(module, _)| module).collect();
    assert!(waiting.iter().any(|module| part(module, 0) == "gpu"));
    assert!(!waiting.iter().any(|module| is_window(module) && !is_exempt(module)), "{waiting:#?}");
}
