//! What a patch says of itself, as the head of its file and as the message of its commit.

use crate::request::series::Entry;
use crate::request::series::outline::Outline;

/// Its value is the patch's line of `series`, so a commit keeps its name and its range.
pub const TRAILER: &str = "Patch-File:";

#[derive(Clone, PartialEq)]
pub struct Message {
    pub subject: String,
    pub reason: String,
    pub series_line: Option<String>,
}

impl Message {
    /// Also reads what `git format-patch`, a bare `git diff` and quilt write.
    pub fn of_patch(text: &str, series_line: &str) -> Self {
        let outline = Outline::of(text);
        let parts = std::iter::once(outline.head).chain(outline.later.iter().map(String::as_str));
        let parts = Vec::from_iter(parts.map(prose).filter(|part| !part.trim().is_empty()));
        let name = Entry::parse(series_line).ok().flatten().unwrap_or_default().name;
        let text = Vec::from_iter(parts.iter().map(|part| part.trim_end())).join("\n\n");
        let text = if text.is_empty() { name } else { text };
        Self::of_commit(&format!("{text}\n{TRAILER} {series_line}"))
    }

    /// Of the names in a squashed commit, the first counts.
    pub fn of_commit(text: &str) -> Self {
        let (trailers, lines): (Vec<_>, Vec<_>) =
            text.lines().map(str::trim_end).partition(|line| line.starts_with(TRAILER));
        let text = lines.join("\n");
        let (subject, reason) = text.trim().split_once('\n').unwrap_or((text.trim(), ""));
        Self {
            subject: if subject.is_empty() { "Untitled" } else { subject }.to_owned(),
            reason: reason.trim_start_matches('\n').to_owned(),
            series_line: trailers.first().map(|line| line[TRAILER.len()..].trim().to_owned()),
        }
    }

    /// The name in its line of `series`.
    pub fn patch_name(&self) -> Option<String> {
        Some(Entry::parse(self.series_line.as_deref()?).ok()??.name)
    }

    pub fn for_commit(&self) -> String {
        let trailer = self.series_line.as_ref().map(|line| format!("{TRAILER} {line}"));
        let parts = [self.subject.as_str(), &self.reason, &trailer.unwrap_or_default()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }

    pub fn for_patch(&self) -> String {
        let end = if self.reason.is_empty() { "" } else { "\n" };
        format!("Subject: {}\n\n{}{end}---\n", self.subject, self.reason)
    }

    /// Who wrote a patch and when is no reason.
    pub fn has_reason(&self) -> bool {
        self.reason
            .lines()
            .filter_map(|line| line.split_whitespace().next())
            .any(|word| !matches!(word, "From:" | "Date:") && !word.ends_with("-by:"))
    }

    /// A file name for a commit that names none, without the subject's `[Area]`.
    pub fn slug(&self) -> String {
        let area = self.subject.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let title = area.map_or(self.subject.as_str(), |(_, title)| title).to_ascii_lowercase();
        let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        let slug = words.take(6).collect::<Vec<_>>().join("-");
        if slug.is_empty() { "untitled".to_owned() } else { slug }
    }
}

/// The text before a diff, with its subject first.
fn prose(head: &str) -> String {
    let lines = Vec::from_iter(head.lines().map(str::trim_end));
    let head =
        lines[..lines.iter().rposition(|line| *line == "---").unwrap_or(lines.len())].join("\n");
    let (fields, body) = head.trim_start().split_once("\n\n").unwrap_or((head.trim(), ""));
    let unfolded = fields.replace("\n ", " ");
    if let Some(subject) = unfolded.lines().find_map(|line| line.strip_prefix("Subject:")) {
        let subject = subject.trim();
        let numbered = subject.strip_prefix("[PATCH").and_then(|rest| rest.split_once(']'));
        let subject = numbered.map_or(subject, |(_, subject)| subject).trim();
        let others = Vec::from_iter(unfolded.lines().filter(|line| !is_mail_plumbing(line)));
        return format!("{subject}\n\n{}\n\n{}", body.trim_end(), others.join("\n"));
    }
    // In DEP-3, the first line of this field is the subject.
    match fields.lines().find(|line| line.starts_with("Description:")) {
        Some(line) => {
            let rest = head.replacen(&format!("{line}\n"), "", 1).replacen(line, "", 1);
            format!("{}\n\n{rest}", line["Description:".len()..].trim())
        }
        None => head,
    }
}

fn is_mail_plumbing(line: &str) -> bool {
    ["Subject:", "From ", "MIME-Version:", "Content-"].iter().any(|start| line.starts_with(start))
}
