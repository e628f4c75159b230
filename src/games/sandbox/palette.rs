//! Which materials the palette lists: a group, the player's favourites, or what a search finds.

use super::catalogue::{self, DIGIT_MATERIALS};
use crate::base::store::text::folded;
use crate::sand::materials::{Group, Material, MaterialSet};
use crate::ui::i18n::Language;

/// The settings hold the favourites as one text, which may be no longer.
const MAX_FAVOURITES_LENGTH: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tab {
    Favourites,
    Group(Group),
    Search,
}

impl Tab {
    pub fn all() -> impl Iterator<Item = Self> {
        let groups = Group::NAMED.iter().map(|&(_, group)| Self::Group(group));
        [Self::Favourites].into_iter().chain(groups).chain([Self::Search])
    }

    /// The id of its name.
    pub fn message(self) -> String {
        match self {
            Self::Favourites => "palette-favourites".to_owned(),
            Self::Group(group) => format!("palette-{}", Group::NAMED[group as usize].0),
            Self::Search => "palette-search".to_owned(),
        }
    }
}

pub(super) struct Palette {
    pub tab: Tab,
    /// The place in the list of a material on the page that is shown.
    pub anchor: usize,
    pub query: String,
    /// The keyboard goes to the search field.
    pub is_typing: bool,
    /// By name, since a custom one may be of a pack that is not there just now.
    favourites: Vec<String>,
    /// The material that was in hand at the last look.
    in_hand: Option<Material>,
    /// The page of facts on the card, and how many pages it had when it was last painted.
    pub card_page: usize,
    pub card_pages: usize,
}

impl Palette {
    /// `favourites` is the setting. While that is empty, they are the materials of the keys 1 to 0.
    pub fn new(favourites: &str) -> Self {
        let mut favourites: Vec<_> = favourites.split(',').map(|name| folded(name.trim())).collect();
        favourites.retain(|name| !name.is_empty());
        if favourites.is_empty() {
            favourites = DIGIT_MATERIALS.map(|material| material.name().to_owned()).into();
        }
        Self {
            tab: Tab::Favourites,
            anchor: 0,
            query: String::new(),
            is_typing: false,
            favourites,
            in_hand: None,
            card_page: 0,
            card_pages: 1,
        }
    }

    pub fn list(&self, set: &MaterialSet) -> Vec<Material> {
        match self.tab {
            Tab::Favourites => self.favourites.iter().filter_map(|name| set.named(name)).collect(),
            Tab::Group(group) => set.iter().filter(|&material| is_in(set, material, group)).collect(),
            Tab::Search => search(set, &self.query),
        }
    }

    pub fn open(&mut self, tab: Tab) {
        self.tab = tab;
        self.anchor = 0;
        self.is_typing = tab == Tab::Search;
    }

    /// It leaves out the search, which would take the keyboard.
    pub fn open_next(&mut self, places: isize) {
        let tabs: Vec<_> = Tab::all().filter(|&tab| tab != Tab::Search).collect();
        self.open(next_in(&tabs, self.tab, places).unwrap_or(Tab::Favourites));
    }

    /// Favourites and search results go round among themselves, and a group leads on to the next.
    pub fn next_material(&self, set: &MaterialSet, from: Material, places: isize) -> Material {
        let mut list = self.list(set);
        if matches!(self.tab, Tab::Group(_)) || list.len() < 2 {
            list = set.iter().collect();
            list.sort_by_key(|&material| home_of(set, material));
        }
        next_in(&list, from, places).unwrap_or(from)
    }

    /// Call in each frame. A material that has just been chosen, by whatever means, comes into view.
    pub fn follow(&mut self, set: &MaterialSet, in_hand: Material) {
        if self.in_hand.replace(in_hand) == Some(in_hand) {
            return;
        }
        self.card_page = 0;
        // The eraser has a button of its own, so taking it up does not lose the player's place.
        if !self.list(set).contains(&in_hand) && in_hand != Material::Empty {
            self.open(Tab::Group(home_of(set, in_hand)));
        }
        self.anchor = self.list(set).iter().position(|&material| material == in_hand).unwrap_or(self.anchor);
    }

    pub fn is_favourite(&self, set: &MaterialSet, material: Material) -> bool {
        self.favourites.contains(&set.properties(material).name)
    }

    /// Returns the new setting, or `None` if there is no room for one more.
    pub fn toggle_favourite(&mut self, set: &MaterialSet, material: Material) -> Option<String> {
        let (name, mut favourites) = (&set.properties(material).name, self.favourites.clone());
        if self.is_favourite(set, material) {
            favourites.retain(|favourite| favourite != name);
        } else {
            favourites.push(name.clone());
        }
        let setting =
            Some(favourites.join(", ")).filter(|text| text.chars().count() <= MAX_FAVOURITES_LENGTH)?;
        self.favourites = favourites;
        Some(setting)
    }
}

fn home_of(set: &MaterialSet, material: Material) -> Group {
    if matches!(material, Material::Custom(_)) { Group::Custom } else { set.properties(material).group }
}

/// A custom material is among the player's own, and also in the group that its pack names.
fn is_in(set: &MaterialSet, material: Material, group: Group) -> bool {
    home_of(set, material) == group || set.properties(material).group == group
}

/// It goes round. From something that is not in the list, it goes to the first.
fn next_in<T: Copy + PartialEq>(list: &[T], from: T, places: isize) -> Option<T> {
    let now = list.iter().position(|&item| item == from);
    list.get(now.map_or(0, |now| (now as isize + places).rem_euclid(list.len() as isize) as usize)).copied()
}

/// Whole names come first, then names that begin so or have it inside, and last the lines about materials.
fn search(set: &MaterialSet, query: &str) -> Vec<Material> {
    let query = folded(query.trim());
    if query.is_empty() {
        return set.iter().collect();
    }
    let rank = |material: Material| {
        let [names, lines] = catalogue::search_texts(set, material)
            .map(|texts| texts.iter().map(|text| folded(text)).collect::<Vec<_>>());
        let matches = [
            names.contains(&query),
            names.iter().any(|name| name.starts_with(&query)),
            names.iter().any(|name| name.contains(&query)),
            lines.iter().any(|line| line.contains(&query)),
        ];
        matches.iter().position(|&is_match| is_match)
    };
    let mut found: Vec<_> = set.iter().filter_map(|material| Some((rank(material)?, material))).collect();
    if found.is_empty() {
        // A word such as "electric" is in no material's text, but describes a group.
        let is_described = |&material: &Material| {
            let id = format!("palette-{}-about", Group::NAMED[set.properties(material).group as usize].0);
            let texts = Language::ALL.into_iter().filter_map(|language| language.find(&id, None));
            texts.map(|text| folded(&text)).any(|text| text.contains(&query))
        };
        return set.iter().filter(is_described).collect();
    }
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, material)| material).collect()
}
