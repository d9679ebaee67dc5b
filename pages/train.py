import streamlit as st

st.header("train")
