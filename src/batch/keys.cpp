#include "batch/keys.hpp"

namespace gesso::batch {

uint32_t Numbering::add(const Triple& triple) {
    const uint32_t added = size();
    triples_.push_back(triple);
    // A sparse table makes nearly every look-up hit at once, which the branch predictor rewards.
    if (triples_.size() * 4 > table_.size()) {
        rehash(table_bits_ + 2);
    } else {
        find(triple[0], triple[1], triple[2]) = {triple, added};
    }
    return added;
}

void Numbering::rehash(uint32_t bits) {
    table_bits_ = bits;
    table_.assign(size_t{1} << bits, {{}, unused});
    for (uint32_t index = 0; index < size(); ++index) {
        const Triple& triple = triples_[index];
        find(triple[0], triple[1], triple[2]) = {triple, index};
    }
}

void Keys::build(std::span<const Element> elements) {
    for (Numbering* numbering : {&keys_, &looks_, &materials_, &textures_}) {
        numbering->clear();
    }
    element_keys_.resize_for_overwrite(elements.size());
    uint32_t* key = element_keys_.data();
    uint32_t flags = 0;
    for (const Element& element : elements) {
        *key++ = keys_.number(element.material, element.texture, element.clip);
        flags |= element.flags;
    }
    flags_ = flags;

    key_looks_.clear();
    for (uint32_t index = 0; index < keys_.size(); ++index) {
        key_looks_.push_back(looks_.number(materials_.number(keys_[index][0]), textures_.number(keys_[index][1])));
    }
}

} // namespace gesso::batch
