// @ts-check
// Runs a store with a slice, a selector and requests, one of which is aborted.

import { configureStore, createAsyncThunk, createSelector, createSlice } from "@reduxjs/toolkit";

const load = createAsyncThunk("words/load", async (/** @type {string} */ text) => text.split(" "));
const words = createSlice({
  name: "words",
  initialState: { list: ["first"], errors: /** @type {string[]} */ ([]) },
  reducers: { reverse: (state) => void state.list.reverse() },
  extraReducers(cases) {
    cases.addCase(load.fulfilled, (state, action) => void state.list.push(...action.payload));
    cases.addCase(load.rejected, (state, action) => void state.errors.push(`${action.error.name}: ${action.error.message}`));
  },
});
const store = configureStore({ reducer: words.reducer, middleware: (defaults) => defaults({ immutableCheck: false, serializableCheck: false }) });
const lengths = createSelector([(/** @type {{ list: string[] }} */ state) => state.list], (list) => list.map((word) => word.length));

await store.dispatch(load("two more"));
const request = store.dispatch(load("never seen"));
request.abort("changed my mind");
await request;
store.dispatch(words.actions.reverse());
console.log(store.getState(), lengths(store.getState()), lengths(store.getState()) === lengths(store.getState()));
