//! A full-screen task board: tabs, a list beside its details, and a gauge.

use ratatui::crossterm::event::{self, Event, KeyCode};
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Style;
use ratatui::widgets::{Block, Gauge, List, ListState, Paragraph, Tabs, Wrap};

const TABS: [&str; 3] = ["Today", "This week", "Someday"];
const TASKS: [(&str, &str); 4] = [
    ("Water the plants", "The fern first, then the herbs on the sill."),
    ("Book the dentist", "Mornings only."),
    ("Learn 日本語", "Twenty minutes of flash cards, and one page of the reader."),
    ("Fix the gate", "It needs a new hinge."),
];

fn main() -> std::io::Result<()> {
    let mut terminal = ratatui::init();
    let (mut tab, mut at) = (0, 0_usize);
    let done = loop {
        terminal.draw(|frame| {
            let [top, middle, bottom] =
                Layout::vertical([Constraint::Length(3), Constraint::Fill(1), Constraint::Length(3)])
                    .areas(frame.area());
            let [left, right] = Layout::horizontal([Constraint::Length(30), Constraint::Fill(1)]).areas(middle);
            let tasks = List::new(TASKS.map(|(task, _)| task))
                .block(Block::bordered().title("Tasks"))
                .highlight_style(Style::new().reversed());
            frame.render_widget(Tabs::new(TABS).select(tab).block(Block::bordered()), top);
            frame.render_stateful_widget(tasks, left, &mut ListState::default().with_selected(Some(at)));
            frame.render_widget(
                Paragraph::new(TASKS[at].1).wrap(Wrap { trim: true }).block(Block::bordered().title("Notes")),
                right,
            );
            frame.render_widget(Gauge::default().percent(25 * at as u16).block(Block::bordered()), bottom);
        })?;
        let Event::Key(key) = event::read()? else { continue };
        match key.code {
            KeyCode::Up => at = at.saturating_sub(1),
            KeyCode::Down => at = (at + 1).min(TASKS.len() - 1),
            KeyCode::Right => tab = (tab + 1) % TABS.len(),
            KeyCode::Enter => break TASKS[at].0,
            KeyCode::Char('q') => break "nothing",
            _ => {}
        }
    };
    ratatui::restore();
    println!("Done: {done}");
    Ok(())
}
