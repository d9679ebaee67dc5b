import streamlit as st

st.header("save")
