//! What a person does in the explorer, and what they must then see.

use serde_json::json;

use super::visit::Visit;

const TAB: &str = "\u{e004}";
const ENTER: &str = "\u{e007}";
/// Each page of this game takes all the time that a page may.
const SLOW_GAME: &str = "/banner?cells=1500&n=3&x=470&moves=1-9";

/// What holds both on the server and in the file.
pub fn tour(visit: &Visit) {
    visit.a_pasted_case_gets_its_count();
    visit.back_brings_the_form_back();
    visit.the_second_player_keeps_their_side();
    visit.a_new_case_starts_with_its_answer();
    visit.an_error_is_in_view_over_what_was_typed();
    visit.moves_are_credited_to_whoever_chose_them();
    visit.deleted_cells_say_whose_move_they_were();
    visit.the_end_says_who_has_won();
    visit.no_digit_of_a_count_is_cut_off();
    visit.a_new_board_shows_its_move_values();
    visit.the_board_stays_put();
    visit.a_page_is_made_again_over_an_edited_form();
    visit.back_and_reload_keep_the_scroll();
    visit.the_controls_stay_put();
    visit.the_keys_play_a_game();
    visit.long_lines_and_the_map_fit_the_screen();
    visit.there_is_always_a_way_on();
}

impl Visit<'_> {
    fn a_pasted_case_gets_its_count(&self) {
        self.go("/", "solved exactly");
        self.fill("[name=field]", &format!("\"o??x\", 2{ENTER}"));
        self.shows("Answer: 2");
        assert_eq!(self.value("[$('[name=field]').value, $('[name=r]').value]"), json!(["o??x", "2"]));
        self.click("#results tr:nth-child(3) a");
        self.shows("oxox, R = 2");
        self.click("[data-cell='2']");
        self.shows("The game is over.");
    }

    fn back_brings_the_form_back(&self) {
        self.go("/banner?s=0011000&n=2&x=1", "The statement prints Tina");
        self.click("option[value=exact]");
        self.click("form button");
        self.shows("Tina wins on move 1");
        self.post("/back", json!({}));
        self.shows("Play never ends");
        self.until("$('select').value == 'any'");
    }

    fn the_second_player_keeps_their_side(&self) {
        self.go("/banner?s=000000000111&n=2&x=4", "Samuel wins on move 4");
        self.click("#as-samuel");
        self.shows("You are Samuel. Your move.");
        self.click(".move:not(.best)");
        self.shows("That throws away the win");
        assert_eq!(self.value("document.querySelectorAll('.strip .first.new').length"), 2);
        self.click("#back");
        self.shows("after 1 move");
        self.click(".move.best");
        self.shows("after 3 moves");
        self.click("#restart");
        self.shows("after 1 move");
        self.click("#engine");
        self.shows("after 3 moves");
    }

    fn a_new_case_starts_with_its_answer(&self) {
        self.go("/banner?s=000000000&n=2&x=4&as=samuel", "You are Samuel");
        self.submit(&["Example 1: Input: s = \"0011000\", T = 7, N = 2, X = 1"]);
        self.shows("The statement prints Tina");
        self.shows("Tina to move.");
        assert_eq!(self.boxes(), json!(["0011000", "2", "1"]));
    }

    fn an_error_is_in_view_over_what_was_typed(&self) {
        for (path, texts, message) in [
            ("/remove", &["o??x ??ox ?oxx", "10"][..], "has a space in it"),
            ("/remove", &["o??x 1,000", ""], "digits"),
            ("/banner", &["00000 11111", "3", "1"], "has a space in it"),
            ("/banner", &["0,1,1,1", "2", "3"], "has a comma in it"),
            ("/banner", &["0011000", "2", "inf"], "or forever"),
        ] {
            self.go(path, "The rules");
            self.submit(texts);
            self.until("!!$('.alert')");
            self.shows(message);
            self.has_in_view(".alert p");
            assert_eq!(self.boxes(), json!(texts));
        }
    }

    fn moves_are_credited_to_whoever_chose_them(&self) {
        self.go("/remove?field=oxoxoxox", "Ciel to move");
        self.click("[data-cell='2']");
        self.shows("That throws away the win");
        self.click("#as-toastman");
        self.shows("You are Toastman");
        assert!(self.history_of_moves().contains("Ciel deletes cell 2 (you)"));
        self.click("#engine");
        self.shows("after 3 moves");
        assert_eq!(self.history_of_moves().matches("(engine)").count(), 2);
    }

    fn deleted_cells_say_whose_move_they_were(&self) {
        self.go("/remove?field=oxoxoxox&moves=2-4", "C by Ciel, and T by Toastman");
        let marks =
            "[...document.querySelectorAll('.strip .deleted')].map(mark => mark.parentNode.textContent)";
        assert_eq!(self.value(marks), json!(["2C", "4T"]));
    }

    fn the_end_says_who_has_won(&self) {
        self.go("/remove?field=oxox&as=ciel", "Your move");
        self.click("[data-cell='2']");
        self.shows("You win.");
        self.has_in_view(".result");
        self.click("#as-toastman");
        self.shows("You lose.");
    }

    fn no_digit_of_a_count_is_cut_off(&self) {
        let hidden_height = "$('.verdict').scrollHeight - $('.verdict').clientHeight";
        self.go(&format!("/remove?field=o{}x&r=1", "?".repeat(199)), "Answer: 401,734,511,064,747,568,");
        assert_eq!(self.value(hidden_height), 0);
        self.go(&format!("/remove?field=o{}x&r=1", "?".repeat(401)), "Show all 121 digits");
        self.click("#digits summary");
        assert_eq!(self.value("$('#digits p').innerText.replaceAll(',', '').length"), 121);
    }

    fn a_new_board_shows_its_move_values(&self) {
        for (address, name) in [
            ("/banner?s=0011000&n=2&x=1", "The statement prints"),
            ("/banner?cells=200&n=9&x=20", "200 empty cells"),
            ("/remove?field=oxooooxxoxxoxooxoxooooxxoxxoxooxoxoxoxox&r=3", "At R = 3"),
        ] {
            self.go(address, name);
            self.has_in_view(".verdict");
            if self.number("innerWidth") > 1_000.0 {
                self.has_in_view(".move b");
            }
        }
    }

    /// Clicks a cell, and asserts that the strip is in the same place once `words` are shown.
    #[track_caller]
    fn plays_in_place(&self, cell: usize, words: &str) {
        let before = self.top_of(".strip");
        self.click_in_place(&format!("[data-cell='{cell}']"));
        self.shows(words);
        self.until(&format!("Math.abs($('.strip').getBoundingClientRect().top - ({before})) <= 1"));
        self.has_in_view("#move");
        self.has_in_view("#latest li:last-child");
    }

    fn the_board_stays_put(&self) {
        self.go("/banner?cells=600&n=3&x=5&as=tina", "Your move");
        self.value("$('[data-cell=\"590\"]').scrollIntoView({ block: 'center' })");
        self.plays_in_place(590, "after 2 moves");
        self.plays_in_place(586, "after 4 moves");
        // The engine plays at the far end, and the window follows it.
        self.click_in_place("#engine");
        self.shows("after 6 moves");
        self.has_in_view("#move");

        self.go("/banner?s=0011000&n=2&x=1", "Tina to move");
        self.value(
            "scrollBy(0, Math.max(0, $('.strip').getBoundingClientRect().bottom + 200 - innerHeight))",
        );
        self.plays_in_place(1, "after 1 move");
    }

    fn a_page_is_made_again_over_an_edited_form(&self) {
        self.go("/remove?field=o%3F%3Fx&r=2", "Answer: 2");
        // Both lead to the present address.
        for (r, link) in [("2", "form button"), ("3", ".examples a")] {
            self.value("$('#answer').id = 'old'");
            self.fill("[name=r]", r);
            self.click(link);
            self.until("!!$('#answer')");
            assert_eq!(self.boxes(), json!(["o??x", "2"]));
        }
    }

    fn back_and_reload_keep_the_scroll(&self) {
        self.go("/remove?field=o????????x&r=2", "Every filling");
        self.value("$('.tiles li:nth-child(150)').scrollIntoView({ block: 'center' })");
        let is_as_left = format!("Math.abs(scrollY - {}) <= 1", self.number("scrollY"));
        self.click_in_place(".tiles li:nth-child(150) a");
        self.shows("Best line");
        self.post("/back", json!({}));
        self.shows("Every filling");
        self.until(&is_as_left);
        // WebDriver's own refresh is a forced one in Firefox, which starts at the top on any site.
        self.value("(window.isOld = true, location.reload())");
        self.until("!window.isOld");
        self.shows("Every filling");
        self.until(&is_as_left);
    }

    /// Returns whether the back-forward cache has kept the page.
    pub fn back_from_another_site_matches_the_form(&self, elsewhere: &str) -> bool {
        self.go("/remove?field=o%3F%3F%3Fx&r=2", "o???x, R = 2");
        self.fill("[name=r]", "3");
        self.value(&format!("(window.isKept = true, location.href = {elsewhere:?})"));
        self.until("document.title == 'Elsewhere'");
        self.post("/back", json!({}));
        self.shows("o???x, R = 2");
        self.until("$('[name=r]').value == '2'");
        self.value("window.isKept") == true
    }

    /// A browser may decline to cache a page, so this goes away and back until it has.
    pub fn back_from_the_cache_matches_the_form(&self, elsewhere: &str) {
        const TRIPS: usize = 5;
        let was_cached = (0..TRIPS).any(|_| self.back_from_another_site_matches_the_form(elsewhere));
        assert!(was_cached, "the page was never cached");
    }

    /// Only the file can be clicked on by a script while it works.
    pub fn only_games_that_were_shown_enter_the_history(&self) {
        self.go(SLOW_GAME, "after 2 moves");
        self.value("$('[data-cell=\"4\"]').click()");
        self.until("!!$('[aria-busy]')");
        self.value("$('[data-cell=\"20\"]').click()");
        self.shows("Tina covers cells 20-22");
        self.post("/back", json!({}));
        self.shows("after 2 moves");
    }

    fn the_controls_stay_put(&self) {
        self.go("/remove?field=oxoxoxox", "Ciel to move");
        let place = "(box => [box.x + 20 | 0, box.y + 20 | 0])($('#engine').getBoundingClientRect())";
        let spot = self.value(place);
        for made in 1..=5 {
            self.click_at(&spot);
            self.shows(&format!("after {made} move"));
            assert_eq!(self.value(place), spot);
        }
        self.click_at(&spot);
        self.shows("The game is over.");
    }

    fn the_keys_play_a_game(&self) {
        self.go("/remove?field=oxoxox&moves=4#board", "Toastman to move");
        for id in ["engine", "back", "restart", "as-both", "as-ciel", "as-toastman", ""] {
            self.press(TAB);
            assert_eq!(self.value("document.activeElement.id"), id);
        }
        assert_eq!(self.value("document.activeElement.ariaLabel"), "Cell 3: Ciel wins with 2 left (best)");
        self.press(ENTER);
        self.shows("after 2 moves");
        self.until("document.activeElement.id == 'board'");
        self.press(TAB);
        self.press(ENTER);
        self.shows("The game is over.");
    }

    fn long_lines_and_the_map_fit_the_screen(&self) {
        for (address, name) in [
            (format!("/remove?field={}", "ox".repeat(20)), "Both have 20"),
            ("/banner?cells=60&n=3&x=20".into(), "60 empty cells"),
        ] {
            self.go(&address, name);
            assert_eq!(self.value("$('#line').scrollWidth - $('#line').clientWidth"), 0);
        }
        self.go("/map?n=3", "cut off");
        assert_eq!(
            self.value("(box => Math.min(box.width, box.height) >= 24)($('.map a').getBoundingClientRect())"),
            true
        );
        self.click("[aria-label='9 cells, X = 3: Tina wins']");
        self.shows("Tina wins on move 3");
    }

    fn there_is_always_a_way_on(&self) {
        self.go("/banner?s=0000&n=2&x=3&moves=1-1", "Move 2 is not legal");
        self.click("#legal");
        self.shows("after 1 move");
        self.go(SLOW_GAME, "only what has been proved");
        self.click("[data-cell='4']");
        self.shows("after 3 moves");
        self.go(
            &format!("/remove?field=o{}x&r=1", "?".repeat(101)),
            "Answer: 1,267,650,600,228,229,401,496,703,205,376",
        );
    }
}
