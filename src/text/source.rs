use std::{ops::Range, sync::Arc};

/// Byte offsets into some text.
pub(crate) type Span = Range<usize>;

/// Text that a diagnostic can quote.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// The number of the text's first line: a row of a log is a source of its own.
    pub first_line: usize,
}

/// Some characters of a source.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub source: Arc<Source>,
    pub span: Span,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::from_line(name, text, 1)
    }

    pub fn from_line(name: impl Into<String>, text: impl Into<String>, line: usize) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), first_line: line })
    }

    pub fn site(self: &Arc<Self>, span: Span) -> Site {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        Site { source: Arc::clone(self), span: start..end }
    }
}

impl Site {
    pub fn text(&self) -> &str {
        &self.source.text[self.span.clone()]
    }

    pub fn line(&self) -> usize {
        let before = &self.source.text[..self.span.start];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        self.source.first_line + breaks
    }

    /// Where the line that holds the site starts.
    pub fn line_start(&self) -> usize {
        self.source.text[..self.span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1)
    }

    /// In characters, from 1.
    pub fn column(&self) -> usize {
        self.source.text[self.line_start()..self.span.start].chars().count() + 1
    }
}
