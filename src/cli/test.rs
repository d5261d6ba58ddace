use super::{
    arguments::RulesChoice,
    console::{self, Outcome, Verdict, usage},
};
use crate::{
    diagnostic::Error,
    text::{FileProblem, plural},
    vector::{
        self, Library, Vector, bless, coverage,
        exec::{self, Input, Scorer, Trial},
        mutate::{self, Survivor},
    },
};
use indexmap::IndexMap;
use std::{path::PathBuf, time::Duration};

/// Runs vectors
#[derive(clap::Args)]
#[command(after_help = "Examples:
  pinsetter test
  pinsetter test vectors/house.toml --bless
  pinsetter test --coverage --mutate
  pinsetter test --exec \"python3 scorer.py\"")]
#[command(mut_arg("rules", |rules| rules.requires("exec").help("With --exec: the rules whose vectors to use")))]
#[command(mut_arg("set", |set| set.requires("exec").help("With --exec: uses the vectors that have this `set`")))]
pub(super) struct Test {
    /// Folders of vectors, or single files
    #[arg(default_value = "vectors", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Runs only the vectors whose name has this text
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["coverage", "mutate"])]
    filter: Option<String>,
    /// Prints the vectors' names, and runs none
    #[arg(long, conflicts_with_all = ["bless", "coverage", "mutate", "exec"])]
    list: bool,
    /// Prints no line for a vector that passes or is skipped
    #[arg(long, short)]
    quiet: bool,
    /// Writes the program's result into each failing vector that has no `source`
    #[arg(long)]
    bless: bool,
    /// Names each outcome and ball rule that no vector reaches
    #[arg(long)]
    coverage: bool,
    /// Makes small changes to the rules, and names those that no vector notices
    #[arg(long)]
    mutate: bool,
    /// Judges another scorer: it reads a game on standard input, and prints the total or fails
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["bless", "coverage", "mutate"])]
    exec: Option<String>,
    /// With --exec: how games are written to the scorer
    #[arg(long, value_enum, default_value_t = Input::Counts, requires = "exec")]
    input: Input,
    /// With --exec: how long the scorer may take for one game
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds, requires = "exec")]
    timeout: Duration,
    #[command(flatten)]
    rules: RulesChoice,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("give a number of seconds above 0")
}

impl Test {
    pub fn run(&self) -> Outcome {
        let (library, mut tests) = (Library::default(), self.discover()?);
        if self.list {
            return tests
                .iter()
                .try_for_each(|test| console::print_line(&test.name))
                .map(|()| Verdict::Passed);
        } else if let Some(command) = &self.exec {
            return self.judge(command, &tests, &library);
        } else if self.bless {
            let path = |test: &vector::Test| test.vector.as_ref().ok().map(|vector| vector.path.clone());
            tests.retain(|test| test.vector.is_ok());
            for file in tests.chunk_by(|one, other| path(one) == path(other)) {
                bless::bless_file(file, &library)?
                    .iter()
                    .try_for_each(|blessing| console::print_line(blessing.to_string()))?;
            }
            tests = self.discover()?;
        }

        let mut verdict = run_all(&tests, self.quiet, |test| Ok(Trial::of(test.run(&library))))?;
        if verdict != Verdict::Passed {
            if self.coverage || self.mutate {
                console::note("note: --coverage and --mutate need every vector to pass first");
            }
            return Ok(verdict);
        }
        let vectors: Vec<&Vector> = tests.iter().flat_map(|test| &test.vector).collect();
        if self.coverage {
            verdict = report_coverage(&vectors, &library)?;
        }
        if self.mutate {
            verdict = verdict.max(report_mutants(&vectors, &library)?);
        }
        Ok(verdict)
    }

    fn discover(&self) -> Result<Vec<vector::Test>, Error> {
        let mut tests = Vec::new();
        for path in &self.paths {
            path.metadata().map_err(|cause| {
                FileProblem::reading(path, cause).hint("`pinsetter rules new NAME` writes a first vector")
            })?;
            tests.extend(vector::discover(path));
        }
        if let Some(filter) = &self.filter {
            tests.retain(|test| test.name.contains(filter));
            if tests.is_empty() {
                return Err(usage(
                    format!("no vector's name has `{filter}`"),
                    "`pinsetter test --list` prints the names",
                ));
            }
        }
        Ok(tests)
    }

    fn judge(&self, command: &str, tests: &[vector::Test], library: &Library) -> Outcome {
        let cannot_run =
            |cause| usage(format!("cannot run the scorer: {cause}"), "check the command given to --exec");
        let (rules, scorer) = (self.rules.load()?, Scorer::new(command, self.timeout).map_err(cannot_run)?);
        run_all(tests, self.quiet, |test| {
            exec::try_on(&scorer, self.input, &rules, test, library).map_err(cannot_run)
        })
    }
}

/// Reports in the form that `cargo test` has. libtest-mimic's own printer panics on a closed pipe.
fn run_all(
    tests: &[vector::Test],
    is_quiet: bool,
    mut run: impl FnMut(&vector::Test) -> Result<Trial, Error>,
) -> Outcome {
    let (mut passed, mut skipped, mut other_rules, mut failures) = (0, 0, 0, Vec::new());
    for test in tests {
        let result = match run(test)? {
            Trial::Passed => {
                passed += 1;
                "ok".to_owned()
            }
            Trial::Failed(errors) => {
                failures.push((&test.name, errors));
                "FAILED".to_owned()
            }
            Trial::Skipped(reason) => {
                skipped += 1;
                format!("skipped: {reason}")
            }
            Trial::OtherRules => {
                other_rules += 1;
                continue;
            }
        };
        if !is_quiet {
            console::print_line(format!("test {} ... {result}", test.name))?;
        }
    }
    for (name, errors) in &failures {
        console::print_to_stderr("\n");
        console::note(format!("---- {name} ----"));
        errors.iter().for_each(console::report);
    }
    if other_rules > 0 {
        console::print_line(format!("skipped {}: for other rules", plural(other_rules, "vector")))?;
    }
    let verdict = Verdict::passed_if(failures.is_empty() && passed > 0);
    let result = if verdict == Verdict::Passed { "ok" } else { "FAILED" };
    let skipped = if skipped + other_rules > 0 {
        format!("; {} skipped", skipped + other_rules)
    } else {
        String::new()
    };
    console::print(format!(
        "\ntest result: {result}. {passed} passed; {} failed{skipped}\n",
        failures.len()
    ))?;
    if passed == 0 && failures.is_empty() {
        console::note("note: no vector could be sent to the scorer");
    }
    Ok(verdict)
}

fn report_coverage(vectors: &[&Vector], library: &Library) -> Outcome {
    let mut verdict = Verdict::Passed;
    console::print("\n")?;
    for (rules, coverage) in coverage::measure(vectors, library) {
        match coverage {
            Ok(coverage::Coverage { goals, missed }) => {
                console::print_line(format!("coverage of {rules}: {} of {goals}", goals - missed.len()))?;
                for (what, sheet) in &missed {
                    console::print_line(format!("  no vector reaches {what}; try {sheet}"))?;
                    verdict = Verdict::Failed;
                }
            }
            Err(error) => {
                console::print_line(format!("coverage of {rules}: undecided"))?;
                console::report(&error);
                verdict = Verdict::Failed;
            }
        }
    }
    Ok(verdict)
}

fn report_mutants(vectors: &[&Vector], library: &Library) -> Outcome {
    let mut verdict = Verdict::Passed;
    console::print("\n")?;
    for mutate::Report { file, caught, harmless, survivors } in mutate::mutate(vectors, library) {
        let undecided = survivors.iter().filter(|survivor| survivor.catcher.is_err()).count();
        let mut line = format!(
            "mutants of {file}: {caught} caught, {harmless} harmless, {} survived",
            survivors.len() - undecided
        );
        line.extend((undecided > 0).then(|| format!(", {undecided} undecided")));
        line.extend(
            (caught + harmless + survivors.len() == 0)
                .then_some(" (this file has nothing of its own to change)"),
        );
        console::print_line(line)?;
        // One vector often catches several.
        let mut by_advice: IndexMap<Vec<String>, Vec<&Survivor>> = IndexMap::new();
        survivors.iter().for_each(|survivor| by_advice.entry(advice(survivor)).or_default().push(survivor));
        for (advice, survivors) in by_advice {
            for Survivor { site, change, catcher } in survivors {
                let kind = if catcher.is_ok() { "survivor" } else { "undecided" };
                console::print_line(format!(
                    "  {kind} at {file}:{}:{}: {change}",
                    site.line(),
                    site.column()
                ))?;
            }
            advice.iter().try_for_each(|line| console::print_line(format!("    {line}")))?;
            verdict = Verdict::Failed;
        }
    }
    Ok(verdict)
}

fn advice(survivor: &Survivor) -> Vec<String> {
    match &survivor.catcher {
        Ok(mutate::Catcher { rules, sheet, is_legal }) => {
            let expect = if *is_legal { "the `score` that you work out" } else { "`error = true`" };
            vec![
                format!("add a vector for {rules} with {expect} and"),
                "notation = \"balls\"".into(),
                format!("sheet = \"{sheet}\""),
            ]
        }
        Err(error) => vec![format!("{}: {error}", error.code())],
    }
}
