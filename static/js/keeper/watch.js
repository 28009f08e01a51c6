import { stayAwake } from "./wake_lock.js";

stayAwake(true);
