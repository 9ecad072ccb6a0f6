//! What each escape sequence does. Most go straight to Alacritty; here are those that we must know
//! of, and those that it lacks or does not bound. Any that is not here changes nothing that a test can see.

use alacritty_terminal::term::TermMode;
use alacritty_terminal::vte::ansi::{
    Attr, CharsetIndex, ClearMode, Handler, KeyboardModes, KeyboardModesApplyBehavior, LineClearMode, Mode,
    NamedPrivateMode, PrivateMode, StandardCharset, TabulationClearMode,
};

use super::state::State;
use crate::base::text::floor_boundary;

/// As in xterm.
const MAX_SAVED_TITLES: usize = 10;
const MAX_TITLE: usize = 4096;
const MAX_PENDING: usize = 64 << 10;
/// The older ways to the alternate screen, which do not save the cursor.
const OLD_ALTERNATE: [u16; 2] = [47, 1047];
const SAVE_CURSOR: u16 = 1048;

/// Passes each on to Alacritty, after calling the method in brackets, if any.
macro_rules! pass_on {
    ($($([$before:ident])? $name:ident($($argument:ident: $type:ty),*);)*) => {$(
        fn $name(&mut self, $($argument: $type),*) {
            self.flush();
            $(self.$before();)?
            self.term.$name($($argument),*);
        }
    )*};
}

impl State {
    fn switch_screen(&mut self, to_alternate: bool) {
        if self.is_alternate() == to_alternate {
            return;
        }
        let (cursor, saved) = (self.term.grid().cursor.clone(), self.term.grid().saved_cursor.clone());
        if to_alternate {
            // Alacritty saves the cursor as it leaves the main screen, so it is given the saved one.
            self.term.grid_mut().cursor = saved;
        }
        self.term.swap_alt();
        self.term.grid_mut().cursor = cursor;
    }

    fn change_private_mode(&mut self, mode: PrivateMode, is_on: bool) {
        self.flush();
        let is_columns = mode == NamedPrivateMode::ColumnMode.into();
        if is_columns
            || OLD_ALTERNATE.contains(&mode.raw())
            || mode == NamedPrivateMode::SwapScreenAndSetRestoreCursor.into()
        {
            self.end_line();
            self.change_all();
        }
        if is_columns {
            self.region = 0..self.height();
        }
        match (mode.raw(), is_on) {
            (number, _) if OLD_ALTERNATE.contains(&number) => self.switch_screen(is_on),
            (SAVE_CURSOR, true) => self.term.save_cursor_position(),
            (SAVE_CURSOR, false) => self.term.restore_cursor_position(),
            (_, true) => self.term.set_private_mode(mode),
            (_, false) => self.term.unset_private_mode(mode),
        }
    }
}

impl Handler for State {
    #[inline(always)]
    fn input(&mut self, character: char) {
        if matches!(character, ' '..='~') && self.pending.len() < MAX_PENDING {
            self.pending.push(character);
        } else {
            self.flush();
            self.write_other(character);
        }
    }

    fn linefeed(&mut self) {
        self.flush();
        let top = self.top();
        self.transcript.line_feed(self.term.grid(), top, &mut self.echoes);
        self.before_next_row();
        self.term.linefeed();
    }

    fn newline(&mut self) {
        self.linefeed();
        if self.term.mode().contains(TermMode::LINE_FEED_NEW_LINE) {
            self.term.carriage_return();
        }
    }

    fn put_tab(&mut self, count: u16) {
        self.flush();
        if self.term.grid().cursor.input_needs_wrap {
            self.before_wrap();
        }
        self.term.put_tab(count);
        self.change_row();
    }

    fn scroll_up(&mut self, count: usize) {
        self.flush();
        self.before_scroll(count);
        self.term.scroll_up(count);
    }

    fn reverse_index(&mut self) {
        self.flush();
        if self.cursor_row() == self.region.start {
            self.change_all();
        }
        self.term.reverse_index();
    }

    fn set_scrolling_region(&mut self, top: usize, bottom: Option<usize>) {
        self.flush();
        let (height, end) = (self.height(), bottom.unwrap_or(self.height()));
        if top < end {
            self.region = (top - 1).min(height)..end.min(height);
        }
        self.term.set_scrolling_region(top, bottom);
    }

    fn clear_line(&mut self, mode: LineClearMode) {
        self.flush();
        let (top, row) = (self.top(), self.cursor_row());
        if matches!(mode, LineClearMode::All) || self.term.grid().cursor.point.column == 0 {
            self.end_line();
            self.echoes.erase(top, row..row + 1, false);
        }
        self.change_row();
        self.term.clear_line(mode);
    }

    fn clear_screen(&mut self, mode: ClearMode) {
        self.flush();
        let (top, row, height) = (self.top(), self.cursor_row(), self.height());
        match mode {
            ClearMode::All => {
                self.end_line();
                self.echoes.erase(top, 0..height, true);
            }
            ClearMode::Below if self.term.grid().cursor.point.column == 0 => {
                self.end_line();
                self.echoes.erase(top, row..height, false);
            }
            ClearMode::Saved if !top.alternate => self.forget_scrolled(),
            _ => {}
        }
        self.change_all();
        self.term.clear_screen(mode);
    }

    fn reset_state(&mut self) {
        self.flush();
        self.end_line();
        self.forget_scrolled();
        self.change_all();
        self.term.reset_state();
        self.echoes.erase(self.top(), 0..self.height(), true);
        (self.region, self.charset) = (0..self.height(), CharsetIndex::G0);
        (self.saved_titles, self.keyboards) = Default::default();
    }

    fn set_private_mode(&mut self, mode: PrivateMode) {
        self.change_private_mode(mode, true);
    }

    fn unset_private_mode(&mut self, mode: PrivateMode) {
        self.change_private_mode(mode, false);
    }

    fn report_private_mode(&mut self, mode: PrivateMode) {
        if OLD_ALTERNATE.contains(&mode.raw()) {
            return self.replies.add(&format!("\x1b[?{};{}$y", mode.raw(), if self.is_alternate() { 1 } else { 2 }));
        }
        self.term.report_private_mode(mode);
    }

    fn set_active_charset(&mut self, index: CharsetIndex) {
        self.flush();
        self.charset = index;
        self.term.set_active_charset(index);
    }

    fn set_title(&mut self, title: Option<String>) {
        let title = title.unwrap_or_default();
        self.title = title[..floor_boundary(&title, MAX_TITLE)].to_owned();
    }

    fn push_title(&mut self) {
        if self.saved_titles.len() == MAX_SAVED_TITLES {
            self.saved_titles.remove(0);
        }
        self.saved_titles.push(self.title.clone());
    }

    fn pop_title(&mut self) {
        if let Some(title) = self.saved_titles.pop() {
            self.title = title;
        }
    }

    fn report_keyboard_mode(&mut self) {
        self.replies.add(&format!("\x1b[?{}u", self.keyboard().current().bits()));
    }

    fn push_keyboard_mode(&mut self, flags: KeyboardModes) {
        self.keyboard_mut().push(flags);
    }

    fn pop_keyboard_modes(&mut self, count: u16) {
        self.keyboard_mut().pop(count);
    }

    fn set_keyboard_mode(&mut self, flags: KeyboardModes, how: KeyboardModesApplyBehavior) {
        self.keyboard_mut().set(flags, how);
    }

    pass_on! {
        goto(line: i32, column: usize);
        goto_line(line: i32);
        goto_col(column: usize);
        move_up(count: usize);
        move_down(count: usize);
        move_forward(count: usize);
        move_backward(count: usize);
        move_down_and_cr(count: usize);
        move_up_and_cr(count: usize);
        move_backward_tabs(count: u16);
        move_forward_tabs(count: u16);
        backspace();
        carriage_return();
        save_cursor_position();
        restore_cursor_position();
        set_horizontal_tabstop();
        clear_tabs(mode: TabulationClearMode);
        set_tabs(interval: u16);
        terminal_attribute(attribute: Attr);
        configure_charset(index: CharsetIndex, charset: StandardCharset);
        set_mode(mode: Mode);
        unset_mode(mode: Mode);
        report_mode(mode: Mode);
        set_keypad_application_mode();
        unset_keypad_application_mode();
        identify_terminal(intermediate: Option<char>);
        device_status(which: usize);
        dynamic_color_sequence(prefix: String, index: usize, terminator: &str);
        text_area_size_pixels();
        text_area_size_chars();
        [change_row] insert_blank(count: usize);
        [change_row] erase_chars(count: usize);
        [change_row] delete_chars(count: usize);
        [change_all] scroll_down(count: usize);
        [change_all] insert_blank_lines(count: usize);
        [change_all] decaln();
        [change_all] delete_lines(count: usize);
    }
}
