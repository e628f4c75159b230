//! A report as one HTML page of plots and tables, which loads nothing else.

use std::io::{self, Write};

use plotters::style::RGBColor;

use super::plots::{self, Plot};
use super::report::Report;
use super::table::{self, Table, printable};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sand Bingo benchmark</title>
<style>
body { margin: 0; background: #f6f2ea; color: #221836; font: 15px/1.45 system-ui, sans-serif; }
header { background: #221836; color: #fff4e0; padding: 24px max(24px, 50% - 620px); }
header h1 { margin: 0 0 6px; color: #f0be68; }
header p, section p { margin: 2px 0; overflow-wrap: anywhere; }
section { box-sizing: border-box; max-width: 1280px; margin: 18px auto; padding: 16px 20px; background: white; border-radius: 10px; overflow-x: auto; }
section p { color: #5d546b; }
h2 { margin: 0; font-size: 19px; }
svg { max-width: 100%; height: auto; margin-top: 8px; }
.legend span { display: inline-block; margin-right: 18px; font-size: 13px; }
.legend i { display: inline-block; width: 11px; height: 11px; margin-right: 6px; border-radius: 2px; }
table { margin-top: 8px; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 9px; text-align: right; white-space: nowrap; }
th { border-bottom: 2px solid #f0be68; }
tr:nth-child(odd) td { background: #f9f6f0; }
.text { text-align: left; }
.verdict { text-align: left; font-size: 15px; font-weight: bold; }
.text:last-child { white-space: normal; }
</style>
</head>
<body>"#;

pub(super) enum Section {
    Plot(Plot),
    Table(Table),
}

/// A race's verdicts come first.
pub(crate) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let build = if report.optimised { "" } else { ", a debug build whose ratios mean little" };
    let mut heading = table::heading(report);
    heading.push(format!("Version {}{build}; seed {}", report.program_version, report.seed));
    let sections = (table::races(report).into_iter().map(Section::Table))
        .chain(plots::all(report)?.into_iter().map(Section::Plot))
        .chain(table::details(report).into_iter().map(Section::Table));
    write_page(&heading, sections, out)
}

pub(super) fn write_page(
    heading: &[String],
    mut sections: impl Iterator<Item = Section>,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "{HEAD}\n<header>\n<h1>Sand Bingo benchmark</h1>")?;
    heading.iter().try_for_each(|line| writeln!(out, "<p>{}</p>", escape(line)))?;
    writeln!(out, "</header>")?;
    sections.try_for_each(|section| match section {
        Section::Plot(plot) => write_plot(&plot, out),
        Section::Table(table) => write_table(&table, out),
    })?;
    writeln!(out, "</body>\n</html>")
}

fn write_plot(Plot { title, note, svg, legend }: &Plot, out: &mut dyn Write) -> io::Result<()> {
    let title = escape(title);
    writeln!(out, "<section>\n<h2>{title}</h2>\n<p>{note}</p>\n{svg}<div class=\"legend\">")?;
    for (index, name) in legend.iter().enumerate() {
        let RGBColor(red, green, blue) = plots::colour(index);
        writeln!(
            out,
            "<span><i style=\"background: rgb({red}, {green}, {blue})\"></i>{}</span>",
            escape(name)
        )?;
    }
    writeln!(out, "</div>\n</section>")
}

fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let row = |tag: &str, cells: &mut dyn Iterator<Item = &str>| -> String {
        let class = |column: usize| match table.headings[column] {
            "verdict" => " class=\"verdict\"",
            _ if table.is_text(column) => " class=\"text\"",
            _ => "",
        };
        cells
            .enumerate()
            .map(|(column, cell)| format!("<{tag}{}>{}</{tag}>", class(column), escape(cell)))
            .collect()
    };
    writeln!(out, "<section>")?;
    table
        .caption
        .lines()
        .try_for_each(|line| writeln!(out, "<p>{}</p>", escape(line).replace("10^9", "10⁹")))?;
    writeln!(out, "<table>\n<tr>{}</tr>", row("th", &mut table.headings.iter().copied()))?;
    for cells in &table.rows {
        writeln!(out, "<tr>{}</tr>", row("td", &mut cells.iter().map(String::as_str)))?;
    }
    writeln!(out, "</table>\n</section>")
}

/// For text between tags. No name is ever written into an attribute.
fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[test]
fn the_page_has_every_plot_names_no_address_and_keeps_names_as_text() {
    let mut report = super::report::tests::sample();
    let name = "</text></svg><script>&amp;";
    report.adapter = name.into();
    report.program_version = name.into();
    report.results[0].scene = name.into();
    report.results[0].settings.kernel = name.into();
    report.results[0].pass_seconds.insert(name.into(), 1.0);
    let mut bytes = Vec::new();
    write(&report, &mut bytes).unwrap();
    let page = String::from_utf8(bytes).unwrap();
    assert_eq!([page.matches("<svg").count(), page.matches("</svg>").count()], [4, 4]);
    assert!(page.contains("&lt;script&gt;&amp;amp;") && !page.contains("<script") && !page.contains("://"));
}
