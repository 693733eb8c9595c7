#include "ir/resources.h"

#include "ir/support/str_cat.h"

namespace graft::internal {

std::optional<Blob> BlobFromText(DataView digits) {
  Blob blob = {};
  if (digits.size() < sizeof(blob.alignment)) return std::nullopt;
  digits.Slice(0, sizeof(blob.alignment)).CopyTo(reinterpret_cast<char*>(&blob.alignment));
  blob.data = digits.Slice(sizeof(blob.alignment));
  return blob;
}

std::string_view Resources::AddKey(std::string_view wanted) {
  const std::scoped_lock lock(mutex_);
  auto added = blobs_.try_emplace(std::string(wanted));
  Entry& first = added.first->second;
  while (!added.second) added = blobs_.try_emplace(StrCat(wanted, "_", ++first.last_suffix));
  keys_.push_back(added.first->first);
  return added.first->first;
}

size_t Resources::num_keys() const {
  const std::scoped_lock lock(mutex_);
  return keys_.size();
}

void Resources::KeepKeys(size_t count) {
  const std::scoped_lock lock(mutex_);
  for (; keys_.size() > count; keys_.pop_back()) blobs_.erase(keys_.back());
  for (auto& [key, entry] : blobs_) entry.last_suffix = 0;
}

bool Resources::HasKeys() const {
  const std::scoped_lock lock(mutex_);
  return !blobs_.empty();
}

void Resources::SetBlob(std::string_view key, Blob blob) {
  const std::scoped_lock lock(mutex_);
  blobs_[std::string(key)].blob = blob;
}

std::optional<Blob> Resources::FindBlob(std::string_view key) const {
  const std::scoped_lock lock(mutex_);
  const auto found = blobs_.find(key);
  return found == blobs_.end() ? std::nullopt : found->second.blob;
}

void Resources::SetGroups(Location module, std::vector<ResourceGroup> groups) {
  const std::scoped_lock lock(mutex_);
  groups_[module.SourceOffset()] = std::move(groups);
}

std::vector<ResourceGroup> Resources::Groups(Location module) const {
  const std::scoped_lock lock(mutex_);
  const auto found = groups_.find(module.SourceOffset());
  return found == groups_.end() ? std::vector<ResourceGroup>() : found->second;
}

void Resources::SetText(Location module, ParsedText text) {
  const std::scoped_lock lock(mutex_);
  texts_[module.SourceOffset()] = std::move(text);
}

std::optional<ParsedText> Resources::FindText(Location module) const {
  const std::scoped_lock lock(mutex_);
  const auto found = texts_.find(module.SourceOffset());
  return found == texts_.end() ? std::nullopt : std::optional(found->second);
}

void Resources::NoteForm(uint64_t first, uint64_t end, std::string_view dialect, Form form) {
  const std::scoped_lock lock(mutex_);
  forms_[end].first = first;
  Form& highest = forms_[end].by_dialect[dialect];
  highest = std::max(highest, form);
}

Form Resources::FormOf(Location place, std::string_view dialect) const {
  const std::scoped_lock lock(mutex_);
  const uint64_t offset = place.SourceOffset();
  const auto text = forms_.lower_bound(offset);
  if (text == forms_.end() || text->second.first > offset) return Form::kAttributes;
  Form highest = Form::kAttributes;
  for (const auto& [name, form] : text->second.by_dialect) {
    if (name == dialect) return form;
    highest = std::max(highest, form);
  }
  return highest;
}

}  // namespace graft::internal
