//! A small XML file as a tree whose elements know their lines.

use std::str::FromStr;

use quick_xml::{
    Reader, XmlVersion,
    escape::resolve_predefined_entity,
    events::{BytesStart, Event},
};

use crate::files::{FileError, Source};

/// EPTS nests eight deep.
const DEEPEST_NESTING: usize = 32;
/// A match with ten substitutions has about 5,000.
const MOST_ELEMENTS: usize = 500_000;

/// A line, and what is wrong there.
pub(super) type Fault = (usize, String);

/// Names are kept without their namespaces, and compared without regard to case.
#[derive(Debug, Default)]
pub(super) struct Element {
    pub line: usize,
    pub name: String,
    pub children: Vec<Element>,
    text: String,
    attributes: Vec<(String, String)>,
}

impl Element {
    /// The document, whose child is the root element.
    pub(super) fn read(source: &Source) -> Result<Self, FileError> {
        let text = source.text.trim_start_matches('\u{feff}');
        let (mut reader, mut open) = (Reader::from_str(text), vec![Self::default()]);
        let (mut line, mut counted, mut elements) = (1, 0, 0);
        loop {
            let event = reader.read_event();
            let reached = (reader.buffer_position() as usize).clamp(counted, text.len());
            line += text.as_bytes()[counted..reached].iter().filter(|&&byte| byte == b'\n').count();
            counted = reached;
            let fault = |cause: String| FileError::at_line(&source.path, line, cause);
            let (event, last) = (event.map_err(|cause| fault(cause.to_string()))?, open.len() - 1);
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    elements += 1;
                    if last == DEEPEST_NESTING || elements > MOST_ELEMENTS {
                        let limits = "XML may nest 32 deep and have 500,000 elements at most";
                        return Err(fault(limits.to_owned()));
                    }
                    open.push(Self::opened(tag, line).map_err(|it| fault(it.to_string()))?);
                }
                Event::Text(text) => open[last].text += text,
                Event::CData(text) => open[last].text += text,
                Event::GeneralRef(name) => match name.resolve_char_ref() {
                    Ok(Some(letter)) => open[last].text.push(letter),
                    _ => open[last].text += resolve_predefined_entity(name).unwrap_or_default(),
                },
                Event::Eof if last == 0 => return Ok(open.remove(0)),
                Event::Eof => {
                    return Err(fault(format!("the file is cut short in <{}>", open[last].name)));
                }
                _ => {}
            }
            if matches!(event, Event::End(_) | Event::Empty(_))
                && let [.., parent, child] = &mut open[..]
            {
                parent.children.push(std::mem::take(child));
                open.pop();
            }
        }
    }

    fn opened(tag: &BytesStart, line: usize) -> quick_xml::Result<Self> {
        let mut element = Self { line, name: tag.local_name().to_string(), ..Self::default() };
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::default())?.into_owned();
            element.attributes.push((attribute.key.local_name().to_string(), value));
        }
        Ok(element)
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// The elements of a name at any depth within it, in order.
    pub(super) fn all(&self, name: &str) -> Vec<&Self> {
        let within = |child| if Self::is(child, name) { vec![child] } else { child.all(name) };
        self.children.iter().flat_map(within).collect()
    }

    pub(super) fn first(&self, name: &str) -> Option<&Self> {
        self.all(name).first().copied()
    }

    /// The text of a direct child, unless it is empty.
    pub(super) fn text_of(&self, name: &str) -> Option<&str> {
        let text = self.children.iter().find(|child| child.is(name))?.text.trim();
        Some(text).filter(|text| !text.is_empty())
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&str> {
        self.untrimmed(name).map(str::trim)
    }

    pub(super) fn untrimmed(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.as_str())
    }

    pub(super) fn needed(&self, name: &str) -> Result<&str, Fault> {
        self.attribute(name).ok_or_else(|| self.fault(format!("<{}> has no {name}", self.name)))
    }

    /// An attribute, or else a direct child, as a number.
    pub(super) fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Fault> {
        let parse = |text: &str| {
            let number = text.replace(',', ".").parse().ok();
            number.ok_or_else(|| self.fault(format!("{name} is `{text}`, and must be a number")))
        };
        self.attribute(name)
            .filter(|text| !text.is_empty())
            .or(self.text_of(name))
            .map(parse)
            .transpose()
    }

    pub(super) fn fault(&self, cause: impl ToString) -> Fault {
        (self.line, cause.to_string())
    }
}
