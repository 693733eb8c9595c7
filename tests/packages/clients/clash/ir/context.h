// A client's own header, with the path of one of graft's.

#ifndef CLIENT_IR_CONTEXT_H_
#define CLIENT_IR_CONTEXT_H_

struct ClientContext {};

#endif  // CLIENT_IR_CONTEXT_H_
