import streamlit as st

st.header("results")
