import streamlit as st

st.header("words")
