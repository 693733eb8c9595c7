// A delay by nothing is its input.
pdl.pattern @no_delay : benefit(2) {
  %signal = operand
  %type = type
  %zero = attribute = 0
  %delay = operation "stream.delay"(%signal : !pdl.value) {"samples" = %zero} -> (%type : !pdl.type)
  rewrite %delay {
    replace %delay with (%signal : !pdl.value)
  }
}

// Two delays are one. The dialect's definition gives the new op its type, and tells that the inner
// delay can go once nothing uses it.
pdl.pattern @join_delays : benefit(1) {
  %signal = operand
  %type = type
  %first = attribute
  %second = attribute
  %inner = operation "stream.delay"(%signal : !pdl.value) {"samples" = %first} -> (%type : !pdl.type)
  %delayed = result 0 of %inner
  %outer = operation "stream.delay"(%delayed : !pdl.value) {"samples" = %second} -> (%type : !pdl.type)
  rewrite %outer {
    %sum = apply_native_rewrite "int.add"(%first, %second : !pdl.attribute, !pdl.attribute) : !pdl.attribute
    %joined = operation "stream.delay"(%signal : !pdl.value) {"samples" = %sum}
    replace %outer with %joined
  }
}
