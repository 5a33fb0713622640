//! Asks an `llvm-config` questions.

use std::path::PathBuf;
use std::process::Command;

use semver::Version;

use crate::Reason;

#[derive(Clone, Debug)]
pub struct LlvmConfig(pub PathBuf);

impl LlvmConfig {
    /// `question` is the arguments, with spaces between them.
    pub fn ask(&self, question: &str) -> Result<String, Reason> {
        let run = Command::new(&self.0).args(question.split_whitespace()).output();
        let done = run.map_err(Reason::CannotRun)?;
        if !done.status.success() {
            let complaint = String::from_utf8_lossy(&done.stderr);
            return Err(bad_answer(question, &format!("{}; {}", done.status, complaint.trim())));
        }
        // Only the newline goes: a folder's name may end in a space.
        Ok(String::from_utf8_lossy(&done.stdout).trim_end_matches('\n').to_owned())
    }

    pub fn parse<T>(
        &self,
        question: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Reason> {
        let answer = self.ask(question)?;
        parse(&answer).ok_or_else(|| bad_answer(question, &answer))
    }

    pub fn words(&self, question: &str) -> Result<Vec<String>, Reason> {
        Ok(self.ask(question)?.split_whitespace().map(str::to_owned).collect())
    }

    pub fn switch(&self, question: &str) -> Result<bool, Reason> {
        self.parse(question, |answer| match answer {
            "ON" | "YES" => Some(true),
            "OFF" | "NO" => Some(false),
            _ => None,
        })
    }
}

pub fn bad_answer(question: &str, answer: &str) -> Reason {
    Reason::BadAnswer { question: question.to_owned(), answer: answer.chars().take(400).collect() }
}

/// Drops a suffix such as `git` or `-rc1`, with which no version range would match.
pub fn parse_version(text: &str) -> Option<Version> {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).map(|digits| digits.parse().ok());
    Some(Version::new(numbers.next()??, numbers.next()??, numbers.next()??))
}
