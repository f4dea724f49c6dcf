//! Reports that people forward: HTML, Markdown, JUnit and SARIF.
