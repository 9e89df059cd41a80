#pragma once

#include "core/array.hpp"
#include "gesso/list_window.hpp"

#include <algorithm>

namespace gesso::views {

/// Which rows share a line. Lines fill up in order, but a header has one to itself.
class Lanes {
public:
    explicit Lanes(std::pmr::memory_resource* memory) : headers_(memory), found_(memory) {}

    uint32_t count() const { return count_; }
    uint32_t line_of(uint32_t row) const {
        const Header* header = last_up_to(row, &Header::row);
        return header != nullptr ? line_below(*header, row) : row / count_;
    }
    /// How many lines the first `rows` take.
    uint32_t lines_for(uint32_t rows) const { return rows == 0 ? 0 : line_of(rows - 1) + 1; }
    uint32_t first_row(uint32_t line) const {
        const Header* header = last_up_to(line, &Header::line);
        return header == nullptr      ? line * count_
               : line == header->line ? header->row
                                      : header->row + 1 + (line - header->line - 1) * count_;
    }
    bool has_headers() const { return !headers_.empty(); }
    bool is_header(uint32_t row) const {
        const Header* header = last_up_to(row, &Header::row);
        return header != nullptr && header->row == row;
    }

    void set_count(uint32_t count) {
        count_ = count;
        number_lines();
    }
    /// For an Insert or a Remove. New rows count as plain ones until find_headers.
    void renumber(const RowEdit& edit) {
        for (Header& header : headers_) {
            header.row = edit.renumber(header.row);
        }
        headers_.resize(std::ranges::remove(headers_, no_row, &Header::row).begin() - headers_.begin());
        number_lines();
    }
    /// Returns the first row that has become a header or ceased to be one, or no_row.
    uint32_t find_headers(const Sections* sections, uint32_t rows) {
        found_.clear();
        while (sections != nullptr && rows != 0) {
            const uint32_t header = sections->header_of(rows - 1);
            if (header >= rows) {
                break;
            }
            found_.push_back({header});
            rows = header;
        }
        std::ranges::reverse(found_);
        const auto [was, now] = std::ranges::mismatch(headers_, found_, {}, &Header::row, &Header::row);
        const uint32_t changed =
            std::min(was != headers_.end() ? was->row : no_row, now != found_.end() ? now->row : no_row);
        headers_.swap(found_);
        number_lines();
        return changed;
    }

private:
    struct Header {
        uint32_t row = 0;
        uint32_t line = 0;
    };

    const Header* last_up_to(uint32_t value, uint32_t Header::*field) const {
        const Header* after = std::ranges::upper_bound(headers_, value, {}, field);
        return after != headers_.begin() ? after - 1 : nullptr;
    }
    uint32_t line_below(const Header& header, uint32_t row) const {
        return header.line + (row - header.row + count_ - 1) / count_;
    }
    void number_lines() {
        for (size_t at = 0; at < headers_.size(); ++at) {
            const uint32_t row = headers_[at].row;
            headers_[at].line = at == 0 ? (row + count_ - 1) / count_ : line_below(headers_[at - 1], row - 1) + 1;
        }
    }

    uint32_t count_ = 1;
    Array<Header> headers_;
    Array<Header> found_; ///< Kept for its memory.
};

} // namespace gesso::views
