#include "report/table.hpp"

#include "report/words.hpp"

#include <fmt/format.h>
#include <utf8cpp/utf8.h>
#include <utf8proc.h>

#include <numeric>
#include <utility>

namespace gesso::report {
namespace {

constexpr size_t gutter = 2;
constexpr size_t narrowest_shortened = 16;
/// One endless name must not pad every other row.
constexpr size_t widest_column = 400;

/// In terminal columns.
size_t width_of(std::string_view text) {
    size_t width = 0;
    for (auto at = text.begin(); at != text.end();) {
        width += static_cast<size_t>(utf8proc_charwidth(static_cast<int32_t>(utf8::unchecked::next(at))));
    }
    return width;
}

std::string shortened(std::string_view text, size_t width, bool keep_end) {
    if (width_of(text) <= width) {
        return std::string(text);
    }
    auto cut = keep_end ? text.end() : text.begin();
    for (size_t used = 1;;) {
        auto next = cut;
        keep_end ? utf8::unchecked::prior(next) : utf8::unchecked::next(next);
        if (used += width_of({std::min(cut, next), std::max(cut, next)}); used > width) {
            return keep_end ? "…" + std::string(cut, text.end()) : std::string(text.begin(), cut) + "…";
        }
        cut = next;
    }
}

} // namespace

std::string inked(std::string_view text, Ink ink, bool color) {
    return color && !ink.empty() && !text.empty() ? fmt::format("\x1b[{}m{}\x1b[0m", ink, printable(text))
                                                  : printable(text);
}

Table::Table(const std::vector<Column>& columns) : rows_(1) {
    for (const Column& column : columns) {
        kinds_.push_back(column.kind);
        rows_.front().push_back({column.heading, bold});
    }
}

void Table::add_row(std::vector<Cell> cells) {
    for (Cell& cell : cells) {
        cell.text = printable(cell.text);
    }
    rows_.push_back(std::move(cells));
}

std::vector<size_t> Table::fit_columns(size_t width) const {
    std::vector<size_t> widths(kinds_.size());
    for (size_t column = 0; column < widths.size(); ++column) {
        for (const std::vector<Cell>& row : std::span(rows_).subspan(1)) {
            widths[column] = std::max(widths[column], std::min(width_of(row[column].text), widest_column));
        }
        widths[column] = widths[column] != 0 ? std::max(widths[column], rows_.front()[column].text.size()) : 0;
    }
    const auto with_gutter = [](size_t sum, size_t column) { return sum + (column != 0 ? column + gutter : 0); };
    for (size_t total = std::accumulate(widths.begin(), widths.end(), size_t{0}, with_gutter);
         total > gutter && total - gutter > width; --total) {
        size_t* widest = nullptr;
        for (size_t column = 0; column < widths.size(); ++column) {
            if (kinds_[column] >= Kind::Name && widths[column] > (widest != nullptr ? *widest : narrowest_shortened)) {
                widest = &widths[column];
            }
        }
        if (widest == nullptr) {
            break;
        }
        --*widest;
    }
    return widths;
}

std::string Table::to_text(size_t width, bool color) const {
    const std::vector<size_t> widths = fit_columns(width);
    std::string text;
    for (const std::vector<Cell>& row : rows_) {
        size_t owed = 0; // Spaces are written only before something, so no line ends in them.
        for (size_t column = 0; column < widths.size(); ++column) {
            if (widths[column] == 0) {
                continue;
            }
            const std::string shown = shortened(row[column].text, widths[column], kinds_[column] == Kind::Path);
            const size_t slack = widths[column] - width_of(shown);
            const size_t before = kinds_[column] == Kind::Number ? slack : 0;
            if (owed += before; !shown.empty()) {
                text.append(std::exchange(owed, 0), ' ').append(inked(shown, row[column].ink, color));
            }
            owed += slack - before + gutter;
        }
        text += '\n';
    }
    return text;
}

} // namespace gesso::report
