//! `report`: IR and machine code side by side, joined by equal tags.

use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use llvm_tags::{Listing, TagFile, Value};
use serde::Serialize;

use crate::filter::{self, Filter};
use crate::ids::catalog::Catalog;
use crate::profile::Reading;
use crate::profile::placement::Placement;
use crate::profile::samples::Profile;
use crate::{disasm, ir};

#[derive(clap::Args)]
pub struct Flags {
    /// The `.ll` files that llc compiled
    #[arg(value_name = "IR")]
    modules: Vec<PathBuf>,
    /// One more such file
    #[arg(long, value_name = "IR")]
    ir: Vec<PathBuf>,
    /// Where to write the page [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show the samples of this profile beside the code and the IR
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    filter: filter::Flags,
}

#[derive(Clone, Serialize)]
struct Row {
    text: String,
    /// Places in `Page::tags`.
    tags: Vec<usize>,
    /// Only code has its own. The page sums them for IR.
    #[serde(skip_serializing_if = "Option::is_none")]
    samples: Option<u64>,
}

#[derive(Serialize)]
struct Function {
    name: String,
    ir: Vec<Row>,
    code: Vec<Row>,
    /// How many tags of `ir` are in `code`.
    #[serde(skip)]
    fit: Option<usize>,
}

/// Static functions of several files may share a name. Their tags tell them apart.
#[derive(Default)]
struct Namesakes {
    /// Places in `Page::functions`.
    without_ir: Vec<usize>,
    /// The same, by tag.
    holders: HashMap<usize, HashSet<usize>>,
}

#[derive(Default, Serialize)]
struct Page {
    title: String,
    tags: Vec<String>,
    functions: Vec<Function>,
    /// How many of the profile's are in the file. 0 with no profile.
    samples: u64,
    #[serde(skip)]
    heat: HashMap<u64, u64>,
    #[serde(skip)]
    places: HashMap<String, usize>,
    #[serde(skip)]
    by_name: HashMap<String, Namesakes>,
}

/// The numbers in an operand's IR text differ between printings, so they cannot be compared.
fn without_numbers<'a>(value: &Value<'a>) -> Value<'a> {
    match value {
        Value::Node(operands) => Value::Node(operands.iter().map(without_numbers).collect()),
        Value::Text(text) => {
            let parts = text.split('!').map(|part| part.trim_start_matches(char::is_numeric));
            Value::Text(parts.collect())
        }
        other => other.clone(),
    }
}

impl Page {
    fn place_of(&mut self, kind: &str, value: &Value) -> usize {
        *self.places.entry(format!("{kind} {}", without_numbers(value))).or_insert_with(|| {
            self.tags.push(format!("{kind} {value}"));
            self.tags.len() - 1
        })
    }

    fn add_code(&mut self, listing: &Listing, filter: &Filter) -> Result<()> {
        let mut code = Vec::new();
        for line in &listing.lines {
            let shown = line.record.map(|record| filter.tags(record)).transpose()?;
            let tags = shown.iter().flatten().map(|tag| self.place_of(&tag.kind, &tag.value));
            let text = if line.text.is_empty() { &disasm::hex_bytes(line) } else { &line.text };
            let (text, tags) = (format!("{:6x}  {text}", line.address), tags.collect());
            let bytes = (line.file_offset..).take(line.bytes.len());
            let samples =
                bytes.filter_map(|at| self.heat.get(&at).copied()).reduce(u64::saturating_add);
            code.push(Row { text, tags, samples });
        }
        if code.iter().any(|row| !row.tags.is_empty()) {
            let (name, place) = (listing.function.to_owned(), self.functions.len());
            let namesakes = self.by_name.entry(name.clone()).or_default();
            namesakes.without_ir.push(place);
            for tag in code.iter().flat_map(|row| &row.tags) {
                namesakes.holders.entry(*tag).or_default().insert(place);
            }
            self.functions.push(Function { name, ir: Vec::new(), code, fit: None });
        }
        Ok(())
    }

    fn add_ir(&mut self, path: &Path, kinds: &HashSet<String>) -> Result<()> {
        let text = ir::read(path)?;
        let module = ir::Module::parse(&text);
        let mut defines_any = false;
        for function in &module.functions {
            if !self.by_name.contains_key(&function.name) {
                continue;
            }
            defines_any = true;
            let mut rows = Vec::new();
            for line in &function.lines {
                let tags = module.tags(line, kinds)?;
                let tags = tags.iter().map(|(kind, value)| self.place_of(kind, value)).collect();
                rows.push(Row { text: (*line).to_owned(), tags, samples: None });
            }
            self.offer(&function.name, &rows);
        }
        if !defines_any {
            eprintln!("warning: {} defines none of the tagged functions", path.display());
        }
        Ok(())
    }

    /// Gives `rows` to each function of that name that has more of their tags than of its own.
    fn offer(&mut self, name: &str, rows: &[Row]) {
        let Some(namesakes) = self.by_name.get_mut(name) else { return };
        let mut fits = HashMap::<usize, usize>::new();
        fits.extend(namesakes.without_ir.drain(..).map(|place| (place, 0)));
        for tag in rows.iter().flat_map(|row| &row.tags) {
            for place in namesakes.holders.get(tag).into_iter().flatten() {
                *fits.entry(*place).or_default() += 1;
            }
        }
        for (place, fit) in fits {
            let function = &mut self.functions[place];
            if Some(fit) > function.fit {
                (function.ir, function.fit) = (rows.to_vec(), Some(fit));
            }
        }
    }

    fn html(&self) -> Result<String> {
        // With no `<` in it, no text of the user's can end the script.
        let data = serde_json::to_string(self)?.replace('<', "\\u003c");
        let (style, script) = (include_str!("page.css"), include_str!("page.js"));
        Ok(format!(include_str!("page.html"), style = style, data = data, script = script))
    }
}

pub fn run(file: &TagFile, path: &Path, flags: &Flags, out: &mut impl Write) -> Result<()> {
    let title = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut page = Page { title, ..Page::default() };
    if let Some(profile) = &flags.profile {
        let profile = Profile::read(profile, flags.reading.event.as_deref())?;
        page.heat =
            Placement::find(&profile, path, file, true, &flags.reading.base)?.heat(&profile);
        page.samples = page.heat.values().sum();
        ensure!(page.samples > 0, "the profile has no sample in {}", path.display());
    }
    let modules = || flags.modules.iter().chain(&flags.ir);
    let catalog = Catalog::load_any(modules().filter(|_| flags.filter.asks_for_lines()))?;
    let filter = flags.filter.on(file, &catalog)?;
    for listing in file.listings(|name| filter.allows_function(name)) {
        page.add_code(&listing, &filter)?;
    }
    ensure!(!page.functions.is_empty(), "no tag passes the filter");
    let tags = file.records().flat_map(|record| record.tags());
    let kinds = tags.map(|tag| tag.kind().into_owned()).collect();
    for module in modules() {
        page.add_ir(module, &kinds).with_context(|| module.display().to_string())?;
    }
    match &flags.output {
        Some(output) => Ok(fs_err::write(output, page.html()?)?),
        None => Ok(out.write_all(page.html()?.as_bytes())?),
    }
}
