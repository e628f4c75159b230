//! The workshop: a panel beside the running field, in which the player makes materials and manages packs.

mod editor;
mod effect;
mod pages;
mod panel;
mod picker;
mod properties;
mod reactions;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use self::editor::{Base, Editor, free_name, names_in};
pub(super) use self::effect::look_of;
use self::effect::{Edit, Effect, Page, Then};
use self::picker::{Choice, Picker};
use super::action::Action;
use super::catalogue;
use super::packs::Packs;
use crate::base::error::{Error, ErrorKind, Result};
use crate::sand::materials::{Material, MaterialSet};
use crate::ui::form::Form;
use crate::ui::i18n::tr;

/// A pack's limit for a label.
const MAX_LABEL_CHARS: usize = 32;

pub(super) struct Workshop {
    pub is_open: bool,
    editor: Editor,
    page: Page,
    form: Form,
    /// The one that the arrows are on, of the buttons at the top.
    button: usize,
    question: Option<Question>,
    /// Why the last change was refused.
    problem: Option<String>,
}

/// It stands in the place of the page until it is answered.
enum Question {
    Material { heading: String, picker: Picker<String>, then: Then },
    Name { text: String, then: Then },
}

/// What the workshop works on.
pub(super) struct Supplies<'a> {
    pub packs: &'a mut Packs,
    /// The field's materials.
    pub held: MaterialSet,
    pub in_hand: Material,
    /// What it asks of the sandbox.
    pub actions: Vec<Action>,
}

impl Default for Workshop {
    fn default() -> Self {
        let (is_open, editor, form, button, question, problem) = Default::default();
        let mut workshop = Self { is_open, editor, page: Page::Materials, form, button, question, problem };
        workshop.form.scroll.selected = 2;
        workshop
    }
}

impl Workshop {
    /// The name in the pack of the material that is being changed.
    fn subject(&self) -> Option<&String> {
        match &self.page {
            Page::Material(name, _) | Page::Reaction(name, _) => Some(name),
            Page::Materials | Page::Packs => None,
        }
    }

    fn go(&mut self, page: Page, supplies: &mut Supplies<'_>) {
        let (before, was_reaction) = (self.subject().cloned(), matches!(self.page, Page::Reaction(..)));
        self.page = page;
        self.editor.end_step();
        let is_other_tab =
            before.as_ref() == self.subject() && !was_reaction && !matches!(self.page, Page::Reaction(..));
        if !is_other_tab {
            self.form = Form::default();
            self.form.scroll.selected = if matches!(self.page, Page::Material(..)) { 1 } else { 2 };
        }
        if let Some(name) = self.subject().filter(|&name| Some(name) != before.as_ref()) {
            supplies.actions.push(Action::TakeOwnMaterial(name.clone()));
        }
    }

    fn go_back(&mut self, supplies: &mut Supplies<'_>) {
        match self.page.clone() {
            Page::Reaction(name, _) => self.go(Page::Material(name, reactions::TAB), supplies),
            Page::Material(..) => self.go(Page::Materials, supplies),
            Page::Materials | Page::Packs => self.is_open = false,
        }
    }

    /// `line` is the label of the slider or the dial that it comes from, if it does.
    fn carry_out(&mut self, effect: Effect, line: Option<&str>, supplies: &mut Supplies<'_>) -> Result<()> {
        let packs = &mut *supplies.packs;
        match effect {
            Effect::Nothing => {}
            Effect::Edit(edit) => self.editor.change(packs, line, &*edit)?,
            Effect::EditAndGo(edit, page) => {
                self.editor.change(packs, None, &*edit)?;
                self.go(page, supplies);
            }
            Effect::Go(page) => self.go(page, supplies),
            Effect::Pick { heading, extras, now, then } => {
                let extra = |(value, label)| Choice { value, label, about: String::new(), colour: None };
                let mut choices: Vec<_> = extras.into_iter().map(extra).collect();
                choices.extend(choices_in(&self.editor.set, |material| {
                    self.editor.name_of(material).to_owned()
                }));
                self.question =
                    Some(Question::Material { heading, picker: Picker::new(choices, &now), then });
            }
            Effect::AskForName { now, then } => self.question = Some(Question::Name { text: now, then }),
            Effect::AskForBase => {
                let name_of = |material| supplies.held.properties(material).name.clone();
                let mut choices = choices_in(&supplies.held, name_of);
                choices.retain(|choice| choice.value != Material::Empty.name());
                self.question = Some(Question::Material {
                    heading: tr!("workshop-start-from"),
                    picker: Picker::new(choices, &name_of(supplies.in_hand)),
                    then: Rc::new(|base| Effect::NameCopy(base.to_owned())),
                });
            }
            Effect::NameCopy(base) => {
                let label = look_of(&supplies.held, supplies.held.named(&base).unwrap_or(Material::Water)).0;
                let text = tr!("workshop-suggested-name", base = label.to_lowercase());
                let is_taken = |text: &String| {
                    self.editor.set.iter().any(|other| look_of(&self.editor.set, other).0 == *text)
                };
                let numbered = (2..).map(|number| format!("{text} {number}"));
                let text = std::iter::once(text.clone())
                    .chain(numbered)
                    .find(|text| !is_taken(text))
                    .unwrap_or_default();
                let then = move |label: &str| Effect::AddCopy { base: base.clone(), label: label.to_owned() };
                let text = text.chars().take(MAX_LABEL_CHARS).collect();
                self.question = Some(Question::Name { text, then: Rc::new(then) });
            }
            Effect::AddCopy { base, label } => {
                let Some(base) = supplies.held.named(&base) else { return Ok(()) };
                let base = Base::of(base, &supplies.held, packs.own())?;
                let name = free_name(&label, &names_in(&self.editor.draft));
                let page = Page::Material(name.clone(), 0);
                let add: Edit = Rc::new(move |draft| base.add_copy(draft, &name, &label));
                self.carry_out(Effect::EditAndGo(add, page), None, supplies)?;
            }
            Effect::Remove(name) => {
                let before = packs.own().cloned();
                self.editor.change(packs, None, &|draft| draft.remove(&name)).map_err(
                    |problem| match problem.kind() {
                        ErrorKind::OverLimit => problem,
                        _ => Error::new(tr!("workshop-still-needed")),
                    },
                )?;
                before.inspect(|before| packs.shelve(before));
                self.go(Page::Materials, supplies);
            }
            Effect::OpenPack => supplies.actions.push(Action::AskToOpenPack),
            Effect::SavePack => supplies.actions.push(Action::AskToSavePack),
            Effect::RemovePack(pack) => packs.remove(&pack),
            Effect::KeepPack(pack) => packs.keep(&pack)?,
            Effect::FollowNamesake(pack) => packs.follow_namesake(&pack),
        }
        Ok(())
    }

    /// As [`Self::carry_out`], but a failure is shown in the panel.
    fn attempt(&mut self, effect: Effect, line: Option<&str>, supplies: &mut Supplies<'_>) {
        self.problem = self.carry_out(effect, line, supplies).err().map(|problem| cause_of(&problem));
    }
}

/// The player did not write the line that a refusal of the workshop's pack names.
fn cause_of(problem: &Error) -> String {
    let text = problem.to_string();
    crate::ui::capitalised(text.split_once("`: ").map_or(&text, |(_, cause)| cause))
}

/// The player's own come first, and the rest in the order of the alphabet.
fn choices_in(set: &MaterialSet, value_of: impl Fn(Material) -> String) -> Vec<Choice<String>> {
    let mut materials: Vec<_> = set.iter().map(|material| (material, look_of(set, material))).collect();
    materials.sort_by_cached_key(|(material, (label, _))| {
        (*material != Material::Empty, !matches!(material, Material::Custom(_)), label.to_lowercase())
    });
    let choice = |(material, (label, colour))| {
        let about = if material == Material::Empty { String::new() } else { catalogue::about(set, material) };
        Choice { value: value_of(material), label, about, colour }
    };
    materials.into_iter().map(choice).collect()
}
