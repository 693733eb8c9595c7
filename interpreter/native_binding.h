// Turns a C++ callable into a native, deducing its signature.

#ifndef GRAFT_INTERPRETER_NATIVE_BINDING_H_
#define GRAFT_INTERPRETER_NATIVE_BINDING_H_

#include <concepts>
#include <cstdint>
#include <functional>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "interpreter/native_call.h"

namespace graft::internal {

enum class NativeOutcome : uint8_t { kSucceeded, kDeclined, kFailed };

// An empty kind stands for any.
using KindList = std::vector<std::optional<EntityKind>>;

struct NativeSignature {
  KindList parameters;
  KindList results;
};

struct BoundNative {
  // Empty for a native that takes a NativeCall.
  std::optional<NativeSignature> signature;
  std::function<NativeOutcome(NativeCall&)> invoke;
  // A quicker way to call a constraint that takes one or two single entities, as their words, and
  // gives at most one. It returns that result, or any word if there is none, or null if it
  // declines.
  std::function<const void*(const void*, const void*)> shortcut;
};

template <typename T, template <typename...> class Template>
inline constexpr bool kIsInstance = false;
template <typename... Arguments, template <typename...> class Template>
inline constexpr bool kIsInstance<Template<Arguments...>, Template> = true;

// A parameter that graft supplies, rather than the pattern.
template <typename T>
concept Supplied =
    std::same_as<T, Context> || std::same_as<T, Rewriter> || std::same_as<T, NativeCall>;

// Appends the kinds that a parameter or return type stands for.
template <typename T>
void AppendKinds(KindList& kinds) {
  if constexpr (std::same_as<T, Entity>) {
    kinds.emplace_back();
  } else if constexpr (kIsInstance<T, std::optional> || kIsInstance<T, absl::StatusOr>) {
    AppendKinds<typename T::value_type>(kinds);
  } else if constexpr (kIsInstance<T, std::tuple> || kIsInstance<T, std::pair>) {
    [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
      (AppendKinds<std::tuple_element_t<kIndex, T>>(kinds), ...);
    }(std::make_index_sequence<std::tuple_size_v<T>>());
  } else if constexpr (!Supplied<T> && !std::is_void_v<T> && !std::same_as<T, bool> &&
                       !std::same_as<T, absl::Status>) {
    kinds.emplace_back(KindOf<T>());
  }
}

template <typename T>
NativeOutcome Deliver(NativeCall& call, const T& returned) {
  if constexpr (std::same_as<T, bool>) {
    return returned ? NativeOutcome::kSucceeded : NativeOutcome::kDeclined;
  } else if constexpr (std::same_as<T, absl::Status>) {
    if (returned.ok()) return NativeOutcome::kSucceeded;
    call.set_reason(std::string(returned.message()));
    return NativeOutcome::kFailed;
  } else if constexpr (kIsInstance<T, absl::StatusOr>) {
    return returned.ok() ? Deliver(call, *returned) : Deliver(call, returned.status());
  } else if constexpr (kIsInstance<T, std::optional>) {
    return returned ? Deliver(call, *returned) : NativeOutcome::kDeclined;
  } else if constexpr (kIsInstance<T, std::tuple> || kIsInstance<T, std::pair>) {
    std::apply([&](const auto&... results) { (call.AddResult(results), ...); }, returned);
    return NativeOutcome::kSucceeded;
  } else {
    call.AddResult(returned);
    return NativeOutcome::kSucceeded;
  }
}

// Gives something to dereference, which is false if the argument is of another class.
template <typename T>
auto Fetch(NativeCall& call, uint32_t& next) {
  if constexpr (std::same_as<T, Context>) {
    return &call.context();
  } else if constexpr (std::same_as<T, Rewriter>) {
    return &call.rewriter();
  } else if constexpr (std::same_as<T, NativeCall>) {
    return &call;
  } else if constexpr (std::same_as<T, Entity>) {
    return &call.arguments()[next++];
  } else {
    const std::optional<T> argument = call.arguments()[next++].As<T>();
    if (!argument) call.set_mismatch(next - 1);
    return argument;
  }
}

template <typename T>
concept SingleHandle = std::same_as<T, Operation*> || std::same_as<T, Value> ||
                       std::derived_from<T, Type> || std::derived_from<T, Attribute>;

template <typename T>
inline constexpr bool kFitsWord = std::same_as<T, bool>;
template <SingleHandle T>
inline constexpr bool kFitsWord<std::optional<T>> = true;

template <typename Function>
struct Binder;

template <typename Result, typename... Parameters>
struct Binder<std::function<Result(Parameters...)>> {
  template <typename T>
  static constexpr bool kTakes = (std::same_as<std::remove_cvref_t<Parameters>, T> || ...);
  static constexpr bool kReturnsNothing = std::is_void_v<Result>;

  static constexpr bool kHasShortcut = sizeof...(Parameters) - 1 < 2 && kFitsWord<Result> &&
                                       (SingleHandle<std::remove_cvref_t<Parameters>> && ...);

  template <typename Callable>
  static BoundNative BindConstraint(Callable callable) {
    decltype(BoundNative::shortcut) shortcut;
    // State that the callable changes must not be split between two copies.
    if constexpr (kHasShortcut && std::invocable<const Callable&, Parameters...>) {
      shortcut = [callable](const void* first, const void* second) -> const void* {
        const void* word = first;
        const std::tuple arguments{
            FromWord<std::remove_cvref_t<Parameters>>(std::exchange(word, second))...};
        const auto are_all_set = [](const auto&... each) { return (each && ...); };
        if (!std::apply(are_all_set, arguments)) return nullptr;
        const Result result = std::apply(callable, arguments);
        if constexpr (std::same_as<Result, bool>) {
          return result ? first : nullptr;
        } else {
          return result ? WordOf(*result) : nullptr;
        }
      };
    }
    BoundNative bound = Bind(std::move(callable));
    bound.shortcut = std::move(shortcut);
    return bound;
  }

  template <typename Callable>
  static BoundNative Bind(Callable callable) {
    BoundNative bound;
    if constexpr (!kTakes<NativeCall>) {
      NativeSignature& signature = bound.signature.emplace();
      (AppendKinds<std::remove_cvref_t<Parameters>>(signature.parameters), ...);
      AppendKinds<Result>(signature.results);
    } else {
      static_assert((Supplied<std::remove_cvref_t<Parameters>> && ...),
                    "a native that takes a NativeCall reads its arguments from that");
    }
    bound.invoke = [callable = std::move(callable)](NativeCall& call) mutable {
      [[maybe_unused]] uint32_t next = 0;
      // Braces fix the order of evaluation.
      const std::tuple<decltype(Fetch<std::remove_cvref_t<Parameters>>(call, next))...> fetched{
          Fetch<std::remove_cvref_t<Parameters>>(call, next)...};
      const auto run = [&](const auto&... arguments) {
        if (!(arguments && ...)) return NativeOutcome::kDeclined;
        if constexpr (kReturnsNothing) {
          callable(*arguments...);
          return NativeOutcome::kSucceeded;
        } else {
          return Deliver(call, callable(*arguments...));
        }
      };
      return std::apply(run, fetched);
    };
    return bound;
  }
};

template <typename Callable>
using BinderFor = Binder<decltype(std::function(std::declval<Callable>()))>;

}  // namespace graft::internal

#endif  // GRAFT_INTERPRETER_NATIVE_BINDING_H_
