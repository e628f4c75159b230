//! The manual's links.

use std::collections::BTreeSet;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::*;

#[derive(Default)]
struct Page {
    anchors: BTreeSet<String>,
    links: Vec<String>,
}

/// Headings get their anchors as on GitHub.
fn parse(markdown: &str) -> Page {
    let mut page = Page::default();
    let mut heading = None;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                page.links.push(dest_url.into_string())
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                let values = ["src=\"", "href=\""].into_iter().flat_map(|name| html.split(name).skip(1));
                page.links.extend(values.filter_map(|rest| Some(rest.split_once('"')?.0.to_owned())));
            }
            Event::Start(Tag::Heading { .. }) => heading = Some(String::new()),
            Event::Text(text) | Event::Code(text) => {
                if let Some(heading) = &mut heading {
                    heading.push_str(&text);
                }
            }
            Event::End(TagEnd::Heading(_)) => {
                let mut anchor = heading.take().unwrap().to_lowercase().replace(' ', "-");
                anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
                let repeats = (1..).map(|number| format!("{anchor}-{number}"));
                let mut names = std::iter::once(anchor.clone()).chain(repeats);
                page.anchors.insert(names.find(|name| !page.anchors.contains(name)).unwrap());
            }
            _ => {}
        }
    }
    page
}

fn read(path: &Path) -> Page {
    parse(&std::fs::read_to_string(path).unwrap())
}

/// The links of the page at `path` that lead to no file, or to no heading in it. The web is not asked.
fn dead_links(path: &Path) -> Vec<String> {
    let is_dead = |link: &String| {
        let (file, anchor) =
            link.split_once('#').map_or((&**link, None), |(file, anchor)| (file, Some(anchor)));
        let target = if file.is_empty() { path.to_owned() } else { path.with_file_name(file) };
        !target.exists() || anchor.is_some_and(|anchor| !read(&target).anchors.contains(anchor))
    };
    read(path).links.into_iter().filter(|link| !link.contains("://")).filter(is_dead).collect()
}

fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

#[test]
fn every_link_of_the_manual_leads_to_its_file_and_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = [pages_in(root), pages_in(&root.join("docs"))].concat();
    assert!(pages.iter().map(|page| read(page).links.len()).sum::<usize>() > 100);
    let describe = |page: &PathBuf| {
        let name = page.strip_prefix(root).unwrap().display();
        dead_links(page).iter().map(|link| format!("{name}: {link}")).collect::<Vec<_>>()
    };
    let dead: Vec<_> = pages.iter().flat_map(describe).collect();
    assert!(dead.is_empty(), "{dead:#?}");
}

#[test]
fn a_dead_file_picture_or_anchor_is_found() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("other.md"), "# The `sim` command, again!\n## Twice\n## Twice\n")
        .unwrap();
    let page = folder.path().join("page.md");
    let text = "# Top\n[a](#top) [b](other.md#the-sim-command-again) [c](other.md#twice-1) `[d](code.md)`\n\n\
                | [e](other.md#top) | ![f](lost.png) |\n|---|---|\n\n[g](#bottom) <img src=\"gone.gif\">\n";
    std::fs::write(&page, text).unwrap();
    assert_eq!(dead_links(&page), ["other.md#top", "lost.png", "#bottom", "gone.gif"]);
}
