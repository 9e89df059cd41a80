#include "unity/files/block_parser.hpp"

#include <cstring>

namespace gesso::unity {
namespace {

bool is_quote(char c) {
    return c == '\'' || c == '"';
}

uint32_t skip_quoted(const char* text, uint32_t begin, uint32_t limit) {
    const char quote = text[begin];
    for (uint32_t at = begin + 1; at < limit; ++at) {
        if (text[at] == quote) {
            if (quote == '"' || at + 1 == limit || text[at + 1] != quote) {
                return at + 1;
            }
            ++at;
        } else if (text[at] == '\\' && quote == '"') {
            ++at;
        }
    }
    return never_closed;
}

} // namespace

uint32_t skip_enclosed(const char* text, uint32_t begin, uint32_t limit) {
    if (is_quote(text[begin])) {
        return skip_quoted(text, begin, limit);
    }
    uint32_t depth = 0;
    for (uint32_t at = begin; at < limit; ++at) {
        const char c = text[at];
        if (c == '{' || c == '[') {
            ++depth;
        } else if ((c == '}' || c == ']') && --depth == 0) {
            return at + 1;
        } else if (is_quote(c) && (text[at - 1] == ' ' || text[at - 1] == '[' || text[at - 1] == '{')) {
            at = skip_quoted(text, at, limit) - 1;
            if (at >= limit) {
                break;
            }
        }
    }
    return never_closed;
}

BlockParser::Fault BlockParser::parse(const YamlFile& file, ByteRange range, size_t line_count,
                                      std::pmr::memory_resource& memory, Value& top) {
    file_ = &file;
    text_ = file.bytes().data();
    limit_ = range.end;
    memory_ = &memory;
    lines_.resize(std::max(lines_.size(), line_count));
    line_ = lines_.data();
    lines_end_ = line_ + split_lines(file.bytes(), range.begin, range.end, lines_.data());
    values_.clear();
    frames_.clear();
    add_value(range.begin, range.begin, range.begin);
    open(0, false, range.begin);
    ran_out_ = false;

    for (; line_ != lines_end_; ++line_) {
        if (const char* cause = parse_line()) {
            return {line_->content, cause, ran_out_ || line_ + 1 == lines_end_};
        }
    }
    while (!frames_.empty()) {
        close();
    }
    top = values_.front();
    return {};
}

inline uint32_t BlockParser::trimmed_end(const Line& line) const {
    uint32_t end = line.end;
    while (end > line.content && static_cast<uint8_t>(text_[end - 1]) <= ' ' && text_[end - 1] != '\0') {
        --end;
    }
    return end;
}

inline void BlockParser::add_value(uint32_t key_begin, uint32_t key_end, uint32_t at) {
    Value& value = values_.emplace_back();
    value.key_ = text_ + key_begin;
    value.key_size_ = static_cast<uint16_t>(key_end - key_begin);
    value.file_ = file_;
    value.range_ = {at, at};
    value.form_ = Value::Form::Scalar;
    awaits_value_ = true;
}

inline void BlockParser::open(uint32_t indent, bool is_sequence, uint32_t at) {
    values_.back().form_ = is_sequence ? Value::Form::Sequence : Value::Form::Map;
    values_.back().range_ = {at, at};
    frames_.push_back({indent, static_cast<uint32_t>(values_.size()), is_sequence});
    awaits_value_ = false;
}

inline void BlockParser::close() {
    const uint32_t first = frames_.back().first;
    frames_.pop_back();
    Value& parent = values_[first - 1];
    parent.count_ = static_cast<uint32_t>(values_.size() - first);
    auto* children = static_cast<Value*>(memory_->allocate(parent.count_ * sizeof(Value), alignof(Value)));
    std::uninitialized_copy_n(values_.data() + first, parent.count_, children);
    parent.children_ = children;
    parent.range_.end = values_.back().range_.end;
    values_.erase(values_.begin() + first, values_.end());
}

/// The colon that ends the key at `begin`, or `end` if what is there is no key.
inline uint32_t BlockParser::find_key_colon(uint32_t begin, uint32_t end) const {
    const char first = text_[begin];
    if (first == '{' || first == '[') {
        return end;
    }
    if (is_quote(first)) {
        const uint32_t after = skip_quoted(text_, begin, end);
        return after < end && text_[after] == ':' ? after : end;
    }
    if (first == '?' && begin + 1 < end && text_[begin + 1] == ' ') {
        return begin; // Old animator controllers have `? key` and `: value` lines; both read as entries with no key.
    }
    for (uint32_t at = line_->colon; at < end; ++at) {
        if (text_[at] == ':' && (at + 1 == end || text_[at + 1] == ' ')) {
            return at;
        }
    }
    return end;
}

inline const char* BlockParser::parse_line() {
    const uint32_t end = trimmed_end(*line_);
    uint32_t at = line_->content;
    if (at >= end || text_[at] == '#') {
        return nullptr;
    }
    if (text_[at] == '\t') {
        return "this line is indented with a tab";
    }
    // Each dash on the line opens one more level, so this goes round once for each dash and once for the rest.
    for (uint32_t column = line_->indent;; column = line_->indent + (at - line_->content)) {
        const bool is_item = is_dash(at, end);
        const uint32_t colon = is_item ? end : find_key_colon(at, end);
        const Frame& top = frames_.back();
        if (awaits_value_ && (column > top.indent || (column == top.indent && is_item && !top.is_sequence))) {
            if (!is_item && colon == end) {
                return parse_inline(at, end);
            }
            if (frames_.size() == YamlFile::max_nesting) {
                return "values are nested more than 256 deep";
            }
            open(column, is_item, at);
        } else {
            while (column < frames_.back().indent ||
                   (column == frames_.back().indent && frames_.back().is_sequence && !is_item)) {
                close();
            }
            if (column != frames_.back().indent || is_item != frames_.back().is_sequence) {
                return "this line's indentation fits nothing above it";
            }
        }

        if (is_item) {
            add_value(at, at, at + 1);
            ++at;
        } else if (colon == end || colon - at > UINT16_MAX) {
            return "this line is not `key: value`";
        } else {
            const uint32_t quotes = is_quote(text_[at]) ? 1 : 0;
            add_value(at + quotes, colon - quotes, colon + 1);
            at = colon + 1;
        }
        if (at == end) {
            return nullptr;
        }
        do {
            ++at;
        } while (text_[at] == ' ');
        if (!is_item) {
            return parse_inline(at, end);
        }
    }
}

inline const char* BlockParser::parse_inline(uint32_t begin, uint32_t end) {
    Value& value = values_.back();
    value.range_ = {begin, end};
    awaits_value_ = false;
    const bool next_is_deeper =
        line_ + 1 != lines_end_ && (line_[1].indent > frames_.back().indent || line_[1].content + 1 >= line_[1].end);
    const char first = text_[begin];
    if (first == '{' || first == '[') {
        value.form_ = first == '{' ? Value::Form::FlowMap : Value::Form::FlowSequence;
        if (text_[end - 1] == (first == '{' ? '}' : ']') && !next_is_deeper) {
            return nullptr;
        }
    } else if (is_quote(first)) {
        value.mark_ = 1;
    } else {
        return next_is_deeper ? fold_plain(value) : nullptr;
    }

    // Brackets and quotes, not indentation, say where these end: Unity puts some closing quotes in column 0.
    value.range_.end = skip_enclosed(text_, begin, limit_);
    if (value.range_.end == never_closed) {
        ran_out_ = true;
        return is_quote(first) ? "this quote is never closed" : "this bracket is never closed";
    }
    while (line_->end < value.range_.end) {
        ++line_;
    }
    return trimmed_end(*line_) == value.range_.end ? nullptr : "there is text after the closing quote or bracket";
}

const char* BlockParser::fold_plain(Value& value) {
    for (const Line* next = line_ + 1; next != lines_end_; ++next) {
        const uint32_t end = trimmed_end(*next);
        if (end <= next->content) {
            continue;
        }
        if (next->indent <= frames_.back().indent) {
            break;
        }
        line_ = next;
        if (std::string_view(text_ + next->content, end - next->content).find(": ") != std::string_view::npos) {
            return "this line is indented too far";
        }
        value.range_.end = end;
        value.mark_ = 1;
    }
    return nullptr;
}

} // namespace gesso::unity
