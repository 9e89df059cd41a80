#pragma once

#include "unity/files/lines.hpp"
#include "unity/files/yaml_file.hpp"

#include <memory_resource>

namespace gesso::unity {

inline constexpr uint32_t never_closed = UINT32_MAX;

/// The offset after the quoted scalar or flow collection that opens at `begin`, or never_closed.
uint32_t skip_enclosed(const char* text, uint32_t begin, uint32_t limit);

/// Turns the lines of one object into values, by their indentation.
class BlockParser {
public:
    struct Fault {
        uint32_t offset = 0;
        const char* cause = nullptr; ///< Null if there is no fault.
        bool at_end = false;         ///< More text might have mended it.
    };

    /// Parses `range`, of at most `line_count` lines, into `top`. The values' children go into `memory`.
    Fault parse(const YamlFile& file, ByteRange range, size_t line_count, std::pmr::memory_resource& memory,
                Value& top);

private:
    /// A collection that is still open. Its children so far are values_ from `first`; it is the value before them.
    struct Frame {
        uint32_t indent;
        uint32_t first;
        bool is_sequence;
    };

    const char* parse_line();
    const char* parse_inline(uint32_t begin, uint32_t end);
    const char* fold_plain(Value& value);
    uint32_t find_key_colon(uint32_t begin, uint32_t end) const;
    bool is_dash(uint32_t at, uint32_t end) const {
        return text_[at] == '-' && (at + 1 == end || text_[at + 1] == ' ');
    }
    uint32_t trimmed_end(const Line& line) const;
    void add_value(uint32_t key_begin, uint32_t key_end, uint32_t at);
    void open(uint32_t indent, bool is_sequence, uint32_t at);
    void close();

    const YamlFile* file_ = nullptr;
    const char* text_ = nullptr;
    uint32_t limit_ = 0;
    std::pmr::memory_resource* memory_ = nullptr;
    const Line* line_ = nullptr;
    const Line* lines_end_ = nullptr;
    bool awaits_value_ = false; ///< The last key or dash had nothing after it on its line.
    bool ran_out_ = false;
    std::vector<Line> lines_;
    std::vector<Value> values_;
    std::vector<Frame> frames_;
};

} // namespace gesso::unity
