//! A benchmark's rows, each beside its baseline and its goal.

use serde::Serialize;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Instructions,
    Bytes,
    Seconds,
    Files,
    /// How many times a cost grows when its input grows tenfold.
    Growth,
}

/// How a row's figure comes from what was measured.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    AsMeasured,
    PercentMore,
    TimesBaseline,
    /// The only one whose goal is a least value.
    TimesFaster,
}

#[derive(Serialize)]
pub struct Row {
    case: String,
    unit: Unit,
    baseline: Option<f64>,
    measured: f64,
    reading: Reading,
    pub figure: f64,
    goal: Option<f64>,
    met: Option<bool>,
}

impl Row {
    pub fn alone(case: impl Into<String>, unit: Unit, measured: f64) -> Self {
        Self { baseline: None, ..Self::beside(case, unit, Reading::AsMeasured, 0.0, measured) }
    }

    pub fn beside(
        case: impl Into<String>,
        unit: Unit,
        reading: Reading,
        baseline: f64,
        measured: f64,
    ) -> Self {
        let figure = match reading {
            Reading::AsMeasured => measured,
            Reading::PercentMore => 100.0 * (measured / baseline - 1.0),
            Reading::TimesBaseline => measured / baseline,
            Reading::TimesFaster => baseline / measured,
        };
        let (case, baseline) = (case.into(), Some(baseline));
        Self { case, unit, baseline, measured, reading, figure, goal: None, met: None }
    }

    pub fn with_goal(self, goal: f64) -> Self {
        let met = match self.reading {
            Reading::TimesFaster => self.figure >= goal,
            _ => self.figure <= goal,
        };
        Self { goal: Some(goal), met: Some(met), ..self }
    }

    fn amount(&self, value: f64) -> String {
        match self.unit {
            Unit::Instructions => format!("{:.0} M", value / 1e6),
            Unit::Bytes if value >= 1e6 => format!("{:.1} MiB", value / f64::from(1 << 20)),
            Unit::Bytes => format!("{value} B"),
            Unit::Seconds => format!("{value:.2} s"),
            Unit::Files => format!("{value}"),
            Unit::Growth => format!("{value:.2}x"),
        }
    }

    fn read(&self, value: f64) -> String {
        match self.reading {
            Reading::AsMeasured => self.amount(value),
            Reading::PercentMore => format!("{value:+.2}%"),
            Reading::TimesBaseline => format!("{value:.2}x"),
            Reading::TimesFaster => format!("{value:.2}x faster"),
        }
    }

    fn cells(&self) -> [String; 6] {
        [
            self.case.clone(),
            self.baseline.map(|it| self.amount(it)).unwrap_or_default(),
            self.amount(self.measured),
            self.read(self.figure),
            self.goal.map(|it| self.read(it)).unwrap_or_default(),
            self.met.map(|met| if met { "met" } else { "MISSED" }).unwrap_or_default().to_owned(),
        ]
    }
}

pub fn text(rows: &[Row]) -> String {
    let head = ["", "baseline", "measured", "figure", "goal", ""].map(str::to_owned);
    let width = rows.iter().map(|row| row.case.len()).max().unwrap_or_default();
    let line = |[case, baseline, measured, figure, goal, met]: [String; 6]| {
        let line =
            format!("{case:width$} {baseline:>11} {measured:>11} {figure:>13} {goal:>13} {met}");
        line.trim_end().to_owned() + "\n"
    };
    std::iter::once(head).chain(rows.iter().map(Row::cells)).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_is_an_upper_bound_but_for_a_speed_up() {
        let rows = [
            Row::beside("cost", Unit::Instructions, Reading::PercentMore, 2e8, 2.1e8)
                .with_goal(1.0),
            Row::beside("build", Unit::Seconds, Reading::TimesFaster, 8.0, 2.0).with_goal(3.0),
            Row::alone("repeat", Unit::Seconds, 0.25).with_goal(0.5),
        ];
        let words = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
        let expected = [
            "baseline measured figure goal",
            "cost 200 M 210 M +5.00% +1.00% MISSED",
            "build 8.00 s 2.00 s 4.00x faster 3.00x faster met",
            "repeat 0.25 s 0.25 s 0.50 s met",
        ];
        assert_eq!(Vec::from_iter(text(&rows).lines().map(words)), expected);
        let json = serde_json::json!({
            "case": "build", "unit": "seconds", "baseline": 8.0, "measured": 2.0,
            "reading": "times_faster", "figure": 4.0, "goal": 3.0, "met": true,
        });
        assert_eq!(serde_json::to_value(&rows[1]).unwrap(), json);
    }
}
