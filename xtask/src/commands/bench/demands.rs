//! The figures below which `bench survival` fails.

use anyhow::{Result, ensure};

use super::score::{Ratio, Score};

#[derive(Default, clap::Args)]
pub struct Demands {
    /// Fail if tags explain less than this
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    min_explained: Option<f64>,
    /// Fail if tags keep less than this
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    min_kept: Option<f64>,
    /// Fail if more tags than this are misplaced
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    max_misplaced: Option<f64>,
    /// Fail if fewer files than this pass the strict audit
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    min_passing: Option<f64>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().filter(|number| (0.0..=100.0).contains(number));
    number.ok_or("it is not a number from 0 to 100")
}

impl Demands {
    pub fn check_they_apply(&self, is_audit: bool) -> Result<()> {
        let on_scores = self.min_explained.or(self.min_kept).or(self.max_misplaced);
        ensure!(!is_audit || on_scores.is_none(), "an audit has no scores: use --min-passing");
        ensure!(
            is_audit || self.min_passing.is_none(),
            "--min-passing needs --audit or --upstream"
        );
        Ok(())
    }

    pub fn judge_scores(&self, score: &Score) -> Result<()> {
        at_least("explained", score.explained, self.min_explained)?;
        at_least("kept", score.kept, self.min_kept)?;
        let (Ratio { part, whole }, most) = (score.misplaced, self.max_misplaced.unwrap_or(100.0));
        ensure!(in_percent(score.misplaced) <= most, "misplaced: {part} of {whole}, over {most}%");
        Ok(())
    }

    pub fn judge_audit(&self, passing: Ratio) -> Result<()> {
        at_least("passing", passing, self.min_passing)
    }
}

/// One division, so that 999 of 1000 is exactly the number that `99.9` parses to.
fn in_percent(ratio: Ratio) -> f64 {
    (100 * ratio.part) as f64 / ratio.whole.max(1) as f64
}

fn at_least(name: &str, ratio: Ratio, least: Option<f64>) -> Result<()> {
    let (Ratio { part, whole }, least) = (ratio, least.unwrap_or(0.0));
    ensure!(in_percent(ratio) >= least, "{name}: {part} of {whole}, under {least}%");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_demand_is_met_at_its_figure_and_not_by_rounding() {
        let demands = Demands { min_passing: Some(99.9), ..Demands::default() };
        assert!(demands.judge_audit(Ratio { part: 999, whole: 1000 }).is_ok());
        assert!(demands.judge_audit(Ratio { part: 99_899, whole: 100_000 }).is_err());
        assert!(demands.judge_audit(Ratio::default()).is_err());
        assert!(demands.check_they_apply(false).is_err());

        let demands = Demands { max_misplaced: Some(0.0), ..Demands::default() };
        let score = |part| Score { misplaced: Ratio { part, whole: 100_000 }, ..Score::default() };
        assert!(demands.judge_scores(&score(0)).is_ok());
        assert!(demands.judge_scores(&score(1)).is_err());
        assert!(demands.check_they_apply(true).is_err());
    }
}
