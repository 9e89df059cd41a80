#include "layout/tracks.hpp"

#include "gesso/style.hpp"

namespace gesso::layout {

namespace {

using Kind = Breadth::Kind;

class TrackParser {
public:
    TrackParser(std::string_view text, TrackList* list) : rest_(text), list_(list) {}

    std::string_view parse() {
        while (error_.empty() && !at_end()) {
            take("repeat(") ? repeat() : track();
        }
        return error_;
    }

private:
    bool at_end() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
        return rest_.empty();
    }
    bool take(std::string_view word) { return !at_end() && take_adjoining(word); }
    bool take_adjoining(std::string_view word) {
        const bool found = rest_.starts_with(word);
        rest_.remove_prefix(found ? word.size() : 0);
        return found;
    }
    void require(bool condition, std::string_view error) { error_ = condition || !error_.empty() ? error_ : error; }

    /// Digits with an optional point. Not every standard library has from_chars for floats.
    bool number(float& value) {
        double whole = 0;
        double divisor = 1;
        bool digits = false;
        for (bool point = false; !rest_.empty(); rest_.remove_prefix(1)) {
            if (rest_[0] == '.' && !point) {
                point = true;
            } else if (rest_[0] < '0' || rest_[0] > '9') {
                break;
            } else if (digits = true; whole < 1e30 && divisor < 1e30) {
                whole = whole * 10 + (rest_[0] - '0');
                divisor *= point ? 10 : 1;
            }
        }
        value = static_cast<float>(std::min<double>(whole / divisor, max_length));
        return digits;
    }

    Breadth breadth() {
        Breadth result;
        bool valid = take("auto");
        if (!valid && number(result.value)) {
            valid = true;
            result.kind = take_adjoining("%") ? Kind::Percentage : take_adjoining("fr") ? Kind::Fraction : Kind::Pixels;
            if (result.kind == Kind::Pixels) {
                take_adjoining("px");
            }
        }
        require(valid && (rest_.empty() || rest_.find_first_of(" \t\r\n,)") == 0),
                "a track is a size like 120, 25%, 2fr or auto, or minmax(min, max)");
        return result;
    }

    void track() {
        Track result;
        if (take("minmax(")) {
            result.min = breadth();
            require(take(","), "minmax needs two sizes, as in minmax(80, 1fr)");
            result.max = breadth();
            require(take(")"), "minmax( needs its closing bracket");
            require(result.min.kind != Kind::Fraction, "the first size of minmax cannot be in fr");
        } else {
            result.max = breadth();
            result.min = result.max.kind == Kind::Fraction ? Breadth{Kind::Pixels, 0} : result.max;
        }
        require(!in_auto_repeat_ || result.max.is_length() || (result.min.is_length() && result.min.value > 0),
                "auto-fill and auto-fit need tracks of a known size, as in minmax(90, 1fr)");
        if (add_count(1) && list_ != nullptr) {
            list_->tracks.push_back(result);
        }
    }

    void repeat() {
        const bool fit = take("auto-fit");
        in_auto_repeat_ = fit || take("auto-fill");
        float times = 1;
        require(!in_auto_repeat_ || !std::exchange(has_auto_repeat_, true),
                "a list can have one auto-fill or auto-fit");
        require((in_auto_repeat_ || number(times)) && times >= 1 &&
                    times == static_cast<float>(static_cast<int>(times)),
                "repeat begins with a whole number from 1, auto-fill or auto-fit");
        require(take(","), "repeat needs a comma after its count, as in repeat(3, 1fr)");
        const size_t begin = count_;
        do {
            track();
            require(!at_end(), "repeat( needs its closing bracket");
        } while (error_.empty() && !take(")"));

        const size_t length = count_ - begin;
        const size_t copies = error_.empty() ? length * static_cast<size_t>(std::min(times - 1, 1e6F)) : 0;
        if (add_count(copies) && list_ != nullptr) {
            for (size_t i = 0; i < copies; ++i) {
                list_->tracks.push_back(list_->tracks[begin + i]);
            }
            if (in_auto_repeat_) {
                list_->repeat_begin = static_cast<uint32_t>(begin);
                list_->repeat_count = static_cast<uint32_t>(length);
                list_->drops_empty = fit;
            }
        }
        in_auto_repeat_ = false;
    }

    bool add_count(size_t tracks) {
        static_assert(max_grid_lines == 1000);
        count_ += tracks;
        require(count_ <= max_grid_lines, "a list can have at most 1000 tracks");
        return error_.empty();
    }

    std::string_view rest_;
    TrackList* list_;
    std::string_view error_;
    size_t count_ = 0;
    bool in_auto_repeat_ = false;
    bool has_auto_repeat_ = false;
};

} // namespace

std::string_view parse_track_list(std::string_view text, TrackList* list) {
    if (list != nullptr) {
        list->tracks.clear();
        list->repeat_begin = list->repeat_count = 0;
        list->drops_empty = false;
        list->text.clear();
        std::copy(text.begin(), text.end(), list->text.extend(text.size()));
    }
    return TrackParser(text, list).parse();
}

} // namespace gesso::layout
