//! The calls that change a run, as data that can be stored, sent and played again.

use super::Rule;
use super::bytes::{Format, Reader, Writer};
use super::edit::{FieldEdit, Paint};
use super::interface::Engine;
use super::runs::{Effect, KindSet, Run};
use super::shape::{Shape, Stroke};
use crate::base::error::Result;
use crate::sand::field::Area;

const FORMAT: Format = Format { magic: *b"SANDPLAY", version: 1, name: "recording" };

/// One call that changes a run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command<R: Rule> {
    /// [`Engine::apply`]
    Edit(FieldEdit<R>),
    /// [`Engine::pour`]
    Pour(R::Pour),
    /// [`Engine::step`]
    Step(u32),
    /// [`Engine::restart`]
    Restart(u32),
}

impl<R: Rule> Command<R> {
    /// Makes the call.
    pub fn run(&self, engine: &mut (impl Engine<R> + ?Sized)) {
        match self {
            Self::Edit(edit) => engine.apply(edit),
            Self::Pour(pour) => engine.pour(*pour),
            Self::Step(steps) => engine.step(*steps),
            Self::Restart(seed) => engine.restart(*seed),
        }
    }
}

/// A list of [`Command`]s. Played from the same field and seed, or from the same
/// [`Snapshot`](crate::Snapshot), it gives the same run on every engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording<R: Rule> {
    commands: Vec<Command<R>>,
}

impl<R: Rule> Default for Recording<R> {
    fn default() -> Self {
        Self { commands: Vec::new() }
    }
}

impl<R: Rule> Recording<R> {
    /// Adds a command at the end. Steps that follow one another become one command.
    pub fn push(&mut self, command: Command<R>) {
        if let (Some(Command::Step(steps)), Command::Step(more)) = (self.commands.last_mut(), &command)
            && let Some(sum) = steps.checked_add(*more)
        {
            *steps = sum;
        } else {
            self.commands.push(command);
        }
    }

    /// Runs a command on `engine`, and adds it.
    pub fn run(&mut self, engine: &mut (impl Engine<R> + ?Sized), command: Command<R>) {
        command.run(engine);
        self.push(command);
    }

    /// The commands, in their order.
    pub fn commands(&self) -> &[Command<R>] {
        &self.commands
    }

    /// Runs all the commands on `engine`, from wherever it is now.
    pub fn replay(&self, engine: &mut (impl Engine<R> + ?Sized)) {
        for command in &self.commands {
            command.run(engine);
        }
    }

    /// The bytes that [`from_bytes`](Self::from_bytes) reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::new::<R>(FORMAT);
        for command in &self.commands {
            match command {
                Command::Step(steps) => writer.write(&[0, *steps]),
                Command::Restart(seed) => writer.write(&[1, *seed]),
                Command::Pour(pour) => {
                    writer.write(&[2]);
                    writer.write(&R::pour_words(*pour));
                }
                Command::Edit(edit) => {
                    writer.write(&[3]);
                    write_edit(&mut writer, edit);
                }
            }
        }
        writer.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// If the bytes are damaged, or are for another rule or another version of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new::<R>(FORMAT, bytes)?;
        let mut commands = Vec::new();
        while !reader.is_finished() {
            commands.push(match reader.read()? {
                [0] => Command::Step(reader.read::<1>()?[0]),
                [1] => Command::Restart(reader.read::<1>()?[0]),
                [2] => Command::Pour(R::pour_from_words(reader.read()?).ok_or_else(|| reader.damaged())?),
                [3] => Command::Edit(read_edit(&mut reader)?),
                _ => return Err(reader.damaged()),
            });
        }
        Ok(Self { commands })
    }
}

fn write_edit<R: Rule>(writer: &mut Writer, edit: &FieldEdit<R>) {
    let with_stroke = |tag: u32, Stroke { from, to, radius }: Stroke| {
        [tag, from[0] as u32, from[1] as u32, to[0] as u32, to[1] as u32, radius]
    };
    match edit.shape {
        Shape::Rectangle(area) => writer.write(&[0, area.left, area.bottom, area.right, area.top]),
        Shape::Round(stroke) => writer.write(&with_stroke(1, stroke)),
        Shape::Square(stroke) => writer.write(&with_stroke(2, stroke)),
        Shape::Spray { stroke, seed, one_in } => {
            writer.write(&with_stroke(3, stroke));
            writer.write(&[seed, one_in]);
        }
    }
    match &edit.paint {
        Paint::Solid(cell) => writer.write(&[edit.effect.tag(), R::cell_bits(*cell)]),
        Paint::Stamp(runs) => {
            writer.write(&[2, runs.len() as u32]);
            for run in runs.iter() {
                writer.write(&[run.y, run.left, run.right, R::cell_bits(run.cell)]);
            }
        }
    }
    if let Some(amount) = edit.effect.amount() {
        writer.write(&amount);
    }
    writer.write(&edit.replaces.0);
}

fn read_edit<R: Rule>(reader: &mut Reader<'_>) -> Result<FieldEdit<R>> {
    let stroke = |[from_x, from_y, to_x, to_y, radius]: [u32; 5]| Stroke {
        from: [from_x as i32, from_y as i32],
        to: [to_x as i32, to_y as i32],
        radius,
    };
    let shape = match reader.read()? {
        [0] => reader
            .read()
            .map(|[left, bottom, right, top]| Shape::Rectangle(Area { left, bottom, right, top }))?,
        [1] => Shape::Round(stroke(reader.read()?)),
        [2] => Shape::Square(stroke(reader.read()?)),
        [3] => {
            let stroke = stroke(reader.read()?);
            reader.read().map(|[seed, one_in]| Shape::Spray { stroke, seed, one_in })?
        }
        _ => return Err(reader.damaged()),
    };
    let [paint_tag, value] = reader.read()?;
    let (paint, mut effect) = match (paint_tag, Effect::tagged(paint_tag, [0; 2])) {
        (_, Some(effect)) => {
            (Paint::Solid(R::cell_from_bits(value).ok_or_else(|| reader.damaged())?), effect)
        }
        (2, _) => (Paint::Stamp(read_stamp::<R>(reader, value)?.into()), Effect::Paint),
        _ => return Err(reader.damaged()),
    };
    if effect.amount().is_some() {
        let amount = reader.read()?;
        let fits = |force: &Effect| force.amount() == Some(amount);
        effect = Effect::tagged(paint_tag, amount).filter(fits).ok_or_else(|| reader.damaged())?;
    }
    Ok(FieldEdit { shape, paint, replaces: KindSet(reader.read()?), effect })
}

fn read_stamp<R: Rule>(reader: &mut Reader<'_>, count: u32) -> Result<Vec<Run<R::Cell>>> {
    let mut runs: Vec<Run<R::Cell>> = Vec::new();
    for _ in 0..count {
        let [y, left, right, bits] = reader.read()?;
        reader.require(left < right && runs.last().is_none_or(|last| (last.y, last.right) <= (y, left)))?;
        runs.push(Run { y, left, right, cell: R::cell_from_bits(bits).ok_or_else(|| reader.damaged())? });
    }
    Ok(runs)
}
