//! `waveyard`: the simulator in a terminal.

mod summary;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use codespan_reporting::diagnostic::{Diagnostic, Label, Severity};
use codespan_reporting::files::{Files, SimpleFile};
use codespan_reporting::term::{self, termcolor::NoColor};
use sim_core::launch::Flags;
use sim_core::text::{Language, Translator};
use sim_core::{Error, Span, limits, msg};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Compile a CUDA or HIP kernel and simulate it. A `// launch: FLAGS` comment in the file gives defaults
    #[command(args_override_self = true)]
    Run {
        file: PathBuf,
        #[command(flatten)]
        flags: Flags,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
}

fn read_source(path: &PathBuf) -> Result<String, Error> {
    let unreadable =
        |error: std::io::Error| msg!("unreadable", path = path.display().to_string(), why = error.to_string());
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).map_err(unreadable)?;
    std::io::copy(&mut std::io::Read::take(file, limits::SOURCE_BYTES.most + 1), &mut bytes).map_err(unreadable)?;
    limits::SOURCE_BYTES.check(bytes.len() as u64)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Prints a message to standard error, with its place underlined.
fn diagnose(file: &SimpleFile<String, &str>, severity: Severity, message: String, span: Option<Span>) {
    let label = span.and_then(|span| {
        let line = file.line_range((), span.line.checked_sub(1)? as usize).ok()?;
        let text = &file.source()[line.clone()];
        let offset =
            |column: u32| text.char_indices().nth(column as usize - 1).map_or(line.end, |at| line.start + at.0);
        Some(Label::primary((), offset(span.column)..offset(span.column + span.length)))
    });
    let diagnostic = Diagnostic::new(severity).with_message(message).with_labels(label.into_iter().collect());
    _ = term::emit(&mut NoColor::new(std::io::stderr()), &term::Config::default(), file, &diagnostic);
}

fn main() -> ExitCode {
    let Command::Run { file, flags, json } = Cli::parse().command;
    let translator = Translator::new(Language::English, "");
    let source = read_source(&file);
    let outcome = source.clone().and_then(|source| sim_core::run(&source, &flags));
    let file = SimpleFile::new(file.display().to_string(), source.as_deref().unwrap_or_default());
    let output = match &outcome {
        Ok(report) if json => format!("{}\n", report.to_json(&translator)),
        Err(error) if json => format!("{}\n", error.to_json(&translator)),
        Ok(report) => {
            for finding in &report.findings {
                diagnose(&file, Severity::Warning, translator.format(&finding.message), Some(finding.span));
            }
            summary::summary(report)
        }
        Err(error) => {
            diagnose(&file, Severity::Error, translator.format(&error.message), error.span);
            String::new()
        }
    };
    let is_written = std::io::stdout().write_all(output.as_bytes()).is_ok();
    if outcome.is_ok() && is_written { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
