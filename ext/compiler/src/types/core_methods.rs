//! The methods of Ruby and Active Support whose results are worth following.

use super::calls::Message;
use super::eval::Evaluator;
use super::lattice::{Kind, Type};

impl<'a> Evaluator<'a, '_> {
    pub fn on_core(&mut self, message: &mut Message<'a>) -> Option<Type> {
        let receiver = message.receiver.clone();
        if matches!(receiver.kind, Kind::Array(_) | Kind::Relation(..))
            && let Some(result) = self.on_list(message)
        {
            return Some(result);
        }
        let is_known = receiver.kind != Kind::Unknown;
        let is_integral = receiver == Type::INTEGER && message.arguments == [Type::INTEGER];
        Some(match message.name {
            "raise" | "fail" if message.call.receiver.is_none() => {
                self.has_left = true;
                Type::NEVER
            }
            "!" | "==" | "!=" | "nil?" | "is_a?" | "present?" | "blank?" | "respond_to?" => {
                Type::BOOLEAN
            }
            "<" | ">" | "<=" | ">=" | "empty?" | "zero?" | "positive?" | "include?" if is_known => {
                Type::BOOLEAN
            }
            "to_s" | "inspect" | "to_json" => Type::STRING,
            "to_i" => Type::INTEGER,
            "to_f" => Type::FLOAT,
            "to_sym" => Type::SYMBOL,
            "to_h" => Type::HASH,
            "presence" => receiver.nilable_if(true),
            "dup" | "clone" | "freeze" | "itself" => receiver,
            "tap" => {
                self.yield_to(message, std::slice::from_ref(&receiver));
                receiver
            }
            "then" => self.yield_to(message, &[receiver]),
            "class" => match receiver.kind {
                Kind::Instance(class, _) if !self.program.class(class).is_module => {
                    Type::of(Kind::Class(class))
                }
                _ => return None,
            },
            "+" | "-" | "*" | "/" | "%" if is_integral => Type::INTEGER,
            "size" | "length" if receiver.kind == Type::STRING.kind => Type::INTEGER,
            "+" | "strip" | "downcase" | "upcase" | "capitalize" | "gsub" | "sub" | "tr"
            | "squish" | "truncate" | "humanize" | "titleize" | "parameterize" | "underscore"
            | "pluralize"
                if receiver.kind == Type::STRING.kind =>
            {
                Type::STRING
            }
            _ => return None,
        })
    }

    fn on_list(&mut self, message: &mut Message<'a>) -> Option<Type> {
        let item = message.receiver.item();
        let given = [item.clone()];
        let (has_block, has_arguments) = (message.has_block(), !message.arguments.is_empty());
        let list = Type::array(item.clone());
        Some(match message.name {
            "each" | "reverse_each" | "find_each" if has_block => {
                self.yield_to(message, &given);
                message.receiver.clone().not_nil()
            }
            "each_with_index" if has_block => {
                self.yield_to(message, &[item, Type::INTEGER]);
                message.receiver.clone().not_nil()
            }
            "map" | "collect" if has_block => Type::array(self.yield_to(message, &given).alone()),
            "filter_map" if has_block => {
                Type::array(self.yield_to(message, &given).not_nil().alone())
            }
            "select" | "filter" | "reject" | "sort_by" | "uniq" if has_block => {
                self.yield_to(message, &given);
                list
            }
            "find" | "detect" | "min_by" | "max_by" if has_block => {
                self.yield_to(message, &given);
                item.alone().nilable_if(true)
            }
            "any?" | "all?" | "none?" => {
                self.yield_to(message, &given);
                Type::BOOLEAN
            }
            "sum" | "flat_map" | "group_by" | "index_by" | "each_with_object" | "partition" => {
                self.yield_to(message, &given);
                Type::UNKNOWN
            }
            "to_a" | "reverse" | "sort" | "uniq" => list,
            "first" | "last" if has_arguments => list,
            "first" | "last" | "sample" if !has_arguments => item.alone().nilable_if(true),
            "compact" => Type::array(item.not_nil()),
            "size" | "length" | "count" => Type::INTEGER,
            "join" | "to_sentence" => Type::STRING,
            _ => return None,
        })
    }
}
