/** The V13 tree of fvtt-types leaves the chat log as a stub. These methods are in its V14 tree. */

import "fvtt-types";

declare module "../../node_modules/fvtt-types/src/foundry/client/applications/sidebar/tabs/chat.d.mts" {
  export default interface ChatLog {
    processMessage(text: string): Promise<ChatMessage | void>;
    updateMessage(message: ChatMessage): Promise<void>;
    scrollBottom(): Promise<void>;
  }
}
