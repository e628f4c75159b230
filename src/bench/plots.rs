//! The plots of the HTML page, drawn as SVG.

use std::collections::BTreeMap;
use std::error::Error;
use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::figures::{billions, milliseconds, significant};
use super::report::{Measurement, Report, Side};
use super::table::printable;

type Drawn = Result<(), Box<dyn Error>>;
type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;

const WIDTH: u32 = 1040;
const BAR_PITCH: u32 = 26;
const MAX_LABEL_CHARACTERS: usize = 64;
const MAX_RESULTS_IN_ONE_PLOT: usize = 8;
const RATE_AXIS: &str = "10⁹ pixel-steps a second";
const FONT: (&str, u32) = ("sans-serif", 16);
const GRID: RGBColor = RGBColor(230, 226, 220);
/// The first seven are Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [u32; 14] = [
    0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0x56B4E9, 0xCC79A7, 0xF0E442, 0x332288, 0x882255, 0x999933,
    0x44AA99, 0x777777, 0x663311, 0xAA4499,
];

pub(super) struct Plot {
    pub title: String,
    pub note: &'static str,
    pub svg: String,
    /// The name of each series, in the order of [`colour`].
    pub legend: Vec<String>,
}

/// A horizontal bar of one or more parts.
struct Bar {
    label: String,
    /// Each part's series and length.
    parts: Vec<(String, f64)>,
    interval: Option<[f64; 2]>,
    /// Written after the end of the bar.
    value: String,
}

/// Two rates for one piece of work.
pub(super) struct Duel {
    pub label: String,
    pub rates: [f64; 2],
}

/// The names of a plot's series, in the order in which they first appear.
#[derive(Default)]
struct Legend(BTreeMap<String, usize>);

impl Legend {
    fn index_of(&mut self, name: &str) -> usize {
        let next = self.0.len();
        *self.0.entry(name.to_owned()).or_insert(next)
    }

    fn into_names(self) -> Vec<String> {
        let by_index: BTreeMap<_, _> = self.0.into_iter().map(|(name, index)| (index, name)).collect();
        by_index.into_values().collect()
    }
}

pub(super) fn colour(series: usize) -> RGBColor {
    let [_, red, green, blue] = COLOURS[series % COLOURS.len()].to_be_bytes();
    RGBColor(red, green, blue)
}

/// A bar for each of the two `sides` of each duel.
pub(super) fn duels(sides: [&str; 2], duels: impl Iterator<Item = Duel>) -> io::Result<Option<Plot>> {
    let pair = |Duel { label, rates }| {
        [0, 1].map(|side| Bar {
            label: if side == 0 { label.clone() } else { String::new() },
            parts: vec![(sides[side].to_owned(), rates[side] / 1e9)],
            interval: None,
            value: billions(rates[side]),
        })
    };
    bars(
        "Both sides".to_owned(),
        "Each bar is the rate of the median run.",
        RATE_AXIS,
        duels.flat_map(pair).collect(),
    )
}

pub(super) fn all(report: &Report) -> io::Result<Vec<Plot>> {
    let mut plots = Vec::new();
    for (title, sides) in groups("Rate by kernel", report) {
        let bar = |side @ Side { result, .. }| Bar {
            label: label(side),
            parts: vec![(side.kernel(), result.gpu.pixel_steps_per_second / 1e9)],
            interval: result.gpu.rate_interval().map(|rates| rates.map(|rate| rate / 1e9)),
            value: format!(
                "{} ({}×)",
                billions(result.gpu.pixel_steps_per_second),
                significant(result.ratio)
            ),
        };
        let note =
            "Whiskers are confidence intervals of the median. In brackets is the ratio to the scalar rule.";
        plots.extend(bars(title, note, RATE_AXIS, sides.into_iter().map(bar).collect())?);
    }
    for (title, sides) in groups("Rate by size", report) {
        let points = sides.into_iter().filter_map(|side @ Side { result, .. }| {
            let batch = match result.batch == result.steps {
                true => "one batch".to_owned(),
                false => format!("batches of {}", result.batch),
            };
            Some((
                format!("{}, {}, {batch}", scene_name(result), side.kernel()),
                square_side(result)?,
                result,
            ))
        });
        let axis = "Side of a square field of the same area, in pixels";
        plots.extend(lines(title, "--sizes chooses the points.", axis, points)?);
    }
    for (title, sides) in groups("Rate by batch", report) {
        let points = sides.into_iter().map(|side @ Side { result, .. }| {
            (format!("{}, {}", result.scene, side.kernel()), f64::from(result.batch), result)
        });
        plots.extend(lines(title, "--batch chooses the points.", "Steps in a batch", points)?);
    }

    // All of them together have more passes than there are colours. The sand's CPU engine has none.
    for (title, has_materials, is_cpu) in [
        ("Passes", false, false),
        ("Passes of the materials' shader", true, false),
        ("Passes of the materials on the CPU", true, true),
    ] {
        let is_wanted = |Side { result, .. }: &Side<'_>| {
            (result.yardstick.is_some(), result.settings.threads.is_some()) == (has_materials, is_cpu)
                && !result.pass_seconds.is_empty()
        };
        let passes = report.sides().filter(is_wanted).map(|side @ Side { result, .. }| {
            let total: f64 = result.pass_seconds.values().sum();
            let share = |(name, seconds): (&String, &f64)| (name.clone(), 100.0 * seconds / total.max(1e-12));
            let parts = result.pass_seconds.iter().map(share).collect();
            Bar { label: label(side), parts, interval: None, value: format!("{} ms", milliseconds(total)) }
        });
        let note = "Each bar ends with the time of all passes in a run.";
        plots.extend(bars(title.to_owned(), note, "Percent of the time", passes.collect())?);
    }

    let frame = report.frame.iter().flat_map(|frame| &frame.pass_seconds).map(|(name, seconds)| Bar {
        label: name.clone(),
        parts: vec![("mean time".to_owned(), seconds * 1000.0)],
        interval: None,
        value: milliseconds(*seconds),
    });
    let mut frame: Vec<Bar> = frame.collect();
    frame.sort_by(|a, b| b.parts[0].1.total_cmp(&a.parts[0].1));
    plots.extend(bars(
        "Passes of a frame".to_owned(),
        "The mean over all timed frames.",
        "Milliseconds",
        frame,
    )?);
    Ok(plots)
}

/// The results of each plot, with its title. A large report gets a plot for each scene.
fn groups<'a>(title: &str, report: &'a Report) -> BTreeMap<String, Vec<Side<'a>>> {
    let (mut groups, is_crowded) =
        (BTreeMap::<_, Vec<_>>::new(), report.sides().count() > MAX_RESULTS_IN_ONE_PLOT);
    for side in report.sides() {
        let title =
            if is_crowded { format!("{title}: {}", scene_name(side.result)) } else { title.to_owned() };
        groups.entry(title).or_default().push(side);
    }
    groups
}

fn label(side: Side<'_>) -> String {
    format!("{}, {}, batch {}", side.result.scene, side.kernel(), side.result.batch)
}

/// A built-in scene's name and sides.
fn split_scene(scene: &str) -> Option<(&str, [u32; 2])> {
    let (name, size) = scene.split_once(':')?;
    let (width, height) = size.split_once('x')?;
    Some((name, [width.parse().ok()?, height.parse().ok()?]))
}

fn scene_name(result: &Measurement) -> &str {
    split_scene(&result.scene).map_or(&result.scene, |(name, _)| name)
}

/// The square root of the field's area. The first reports did not keep a picture's size.
fn square_side(result: &Measurement) -> Option<f64> {
    let stored = result.analysis.as_ref().map(|analysis| [analysis.width, analysis.height]);
    let sides = stored.or(split_scene(&result.scene).map(|(_, sides)| sides))?;
    Some(sides.map(f64::from).iter().product::<f64>().sqrt())
}

fn svg(height: u32, draw: impl FnOnce(&Canvas<'_>) -> Drawn) -> io::Result<String> {
    let mut text = String::new();
    {
        let canvas = SVGBackend::with_string(&mut text, (WIDTH, height)).into_drawing_area();
        let drawn = draw(&canvas).and_then(|()| Ok(canvas.present()?));
        drawn.map_err(|cause| io::Error::other(cause.to_string()))?;
    }
    // SVG inside HTML needs no namespace, and so the page holds no address at all.
    Ok(text.replacen(" xmlns=\"http://www.w3.org/2000/svg\"", "", 1))
}

fn bars(title: String, note: &'static str, axis: &str, bars: Vec<Bar>) -> io::Result<Option<Plot>> {
    let end = |bar: &Bar| {
        bar.parts
            .iter()
            .map(|(_, length)| length)
            .sum::<f64>()
            .max(bar.interval.map_or(0.0, |[_, high]| high))
    };
    let Some(longest) = bars.iter().map(end).reduce(f64::max) else { return Ok(None) };
    let mut legend = Legend::default();
    let svg = svg(BAR_PITCH * bars.len() as u32 + 64, |canvas| {
        let widest = bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(0);
        let mut chart = ChartBuilder::on(canvas)
            .margin(6)
            .margin_left(20 + 7 * widest.min(MAX_LABEL_CHARACTERS) as u32)
            .margin_right(150)
            .x_label_area_size(48)
            .build_cartesian_2d(0.0..longest.clamp(1e-6, 1e30), bars.len() as f64..0.0)?;
        let mut mesh = chart.configure_mesh();
        mesh.disable_y_mesh()
            .x_labels(6)
            .max_light_lines(0)
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_desc(axis)
            .draw()?;
        for (row, bar) in bars.iter().enumerate() {
            let (middle, mut start) = (row as f64 + 0.5, 0.0);
            for (series, length) in &bar.parts {
                let corners = [(start, middle - 0.36), (start + length, middle + 0.36)];
                chart.draw_series([Rectangle::new(corners, colour(legend.index_of(series)).filled())])?;
                start += length;
            }
            let whisker = bar
                .interval
                .map(|[low, high]| PathElement::new([(low, middle), (high, middle)], BLACK.stroke_width(2)));
            chart.draw_series(whisker)?;
            for (text, x, gap, anchor) in
                [(shortened(&bar.label), 0.0, -8, HPos::Right), (bar.value.clone(), end(bar), 8, HPos::Left)]
            {
                let (x, y) = chart.backend_coord(&(x, middle));
                canvas.draw_text(
                    &text,
                    &TextStyle::from(FONT).pos(Pos::new(anchor, VPos::Center)),
                    (x + gap, y),
                )?;
            }
        }
        Ok(())
    })?;
    Ok(Some(Plot { title, note, svg, legend: legend.into_names() }))
}

/// Keeps the end of a label, since the start of a path says least.
fn shortened(label: &str) -> String {
    match label.chars().count().checked_sub(MAX_LABEL_CHARACTERS + 1) {
        Some(excess) => std::iter::once('…').chain(printable(label).chars().skip(excess + 2)).collect(),
        None => printable(label),
    }
}

/// Rate against a quantity, with both axes logarithmic. Each point has its series' name and its x.
fn lines<'a>(
    title: String,
    note: &'static str,
    axis: &str,
    points: impl Iterator<Item = (String, f64, &'a Measurement)>,
) -> io::Result<Option<Plot>> {
    let (mut legend, mut series) = (Legend::default(), BTreeMap::<usize, Vec<[f64; 4]>>::new());
    for (name, x, result) in points {
        let rate = result.gpu.pixel_steps_per_second;
        let [low, high] = result.gpu.rate_interval().unwrap_or([rate; 2]);
        let [low, rate, high] = [low, rate, high].map(|rate| (rate / 1e9).clamp(1e-9, 1e9));
        if [low, high].iter().all(|rate| rate.is_finite()) {
            series.entry(legend.index_of(&name)).or_default().push([x.max(1.0), low, rate, high]);
        }
    }
    if series.is_empty() {
        return Ok(None);
    }
    let column = |index: usize| series.values().flatten().map(move |point| point[index]);
    let range = |low: usize, high: usize| {
        column(low).fold(f64::MAX, f64::min) / 1.3..column(high).fold(0.0, f64::max) * 1.3
    };
    let mut x_ticks: Vec<f64> = column(0).collect();
    x_ticks.sort_by(f64::total_cmp);
    x_ticks.dedup();
    let rates = range(1, 3);
    let steps: &[f64] =
        if rates.end < 8.0 * rates.start { &[1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 7.0] } else { &[1.0, 2.0, 5.0] };
    let y_ticks = (-9..10).flat_map(|power| steps.iter().map(move |step| step * 10.0_f64.powi(power)));
    let y_ticks: Vec<f64> = y_ticks.filter(|tick| rates.contains(tick)).collect();
    let svg = svg(380, |canvas| {
        let mut chart = ChartBuilder::on(canvas)
            .margin(12)
            .x_label_area_size(48)
            .y_label_area_size(72)
            .build_cartesian_2d(
                range(0, 0).log_scale().with_key_points(x_ticks),
                rates.log_scale().with_key_points(y_ticks),
            )?;
        chart
            .configure_mesh()
            .bold_line_style(GRID)
            .label_style(FONT)
            .x_label_formatter(&|x| format!("{x:.0}"))
            .y_label_formatter(&|y| (*y as f32).to_string())
            .x_desc(axis)
            .y_desc(RATE_AXIS)
            .draw()?;
        for (&index, points) in &series {
            let (mut points, style) = (points.clone(), colour(index).stroke_width(2));
            points.sort_by(|a, b| a[0].total_cmp(&b[0]));
            chart.draw_series(LineSeries::new(points.iter().map(|&[x, _, rate, _]| (x, rate)), style))?;
            chart.draw_series(
                points.iter().map(|&[x, low, _, high]| PathElement::new([(x, low), (x, high)], style)),
            )?;
            chart.draw_series(
                points.iter().map(|&[x, _, rate, _]| Circle::new((x, rate), 4, style.filled())),
            )?;
        }
        Ok(())
    })?;
    Ok(Some(Plot { title, note, svg, legend: legend.into_names() }))
}
