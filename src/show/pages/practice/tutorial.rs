//! A tutorial's page, made from the Markdown in `docs/`.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::Exercise;

impl Exercise {
    /// The tutorial, followed by the solution that it arrives at.
    pub fn tutorial_page(&self) -> Markup {
        html! {
            article.tutorial {
                (PreEscaped(self.tutorial_html()))
                p { "Or write it on " a href=(self.task_path()) { "the practice page" } "." }
                h2 #solution { "The solution" }
                pre tabindex="0" { code { (self.solution) } }
            }
        }
    }

    /// A link to a file that has no page here becomes plain text.
    fn tutorial_html(&self) -> String {
        let mut events = Vec::new();
        let mut is_in_kept_link = false;
        for event in Parser::new_ext(self.tutorial, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                    if let Some(address) = self.address_of(&dest_url) {
                        events.push(Event::Start(Tag::Link {
                            link_type,
                            dest_url: address.into(),
                            title,
                            id,
                        }));
                        is_in_kept_link = true;
                    }
                }
                Event::End(TagEnd::Link) => {
                    if is_in_kept_link {
                        events.push(event);
                    }
                    is_in_kept_link = false;
                }
                _ => events.push(event),
            }
        }
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        html
    }

    /// Where the pages show a file that the Markdown links to, if they do.
    fn address_of(&self, file: &str) -> Option<String> {
        if file == format!("../examples/{}.py", self.game) {
            return Some(format!("{}#solution", self.tutorial_path()));
        }
        None
    }
}
