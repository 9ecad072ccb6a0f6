//! Docs as a newcomer gets them: sources, staging and the offline reader. Knows no model.
